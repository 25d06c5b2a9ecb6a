// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). The browser's own are missing on a page that came over
// plain HTTP from another computer, and cost a promise for each of a million picks.

/** The first 32 bits of the fractional part of a root of each of the first primes.
 * @param {number} count
 * @param {(prime: number) => number} root */
function rootFractions(count, root) {
  /** @type {number[]} */
  const primes = [];
  for (let number = 2; primes.length < count; number++) {
    if (primes.every((prime) => number % prime !== 0)) primes.push(number);
  }
  return Int32Array.from(primes, (prime) => (root(prime) % 1) * 2 ** 32);
}

const FIRST_STATE = rootFractions(8, Math.sqrt);
const ROUND_CONSTANTS = rootFractions(64, Math.cbrt);
const BLOCK_BYTES = 64;
const schedule = new Int32Array(64);

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Int32Array} state @param {Uint8Array} bytes @param {number} start */
function compress(state, bytes, start) {
  for (let i = 0, at = start; i < 16; i++, at += 4) {
    schedule[i] = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  }
  for (let i = 16; i < 64; i++) {
    const far = schedule[i - 15];
    const near = schedule[i - 2];
    const farMix = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const nearMix = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    schedule[i] = schedule[i - 16] + farMix + schedule[i - 7] + nearMix;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const choice = (e & f) ^ (~e & g);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[i] + schedule[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, i) => {
    state[i] += word;
  });
}

/** @param {Uint8Array} bytes */
export function sha256(bytes) {
  const state = FIRST_STATE.slice();
  const whole = bytes.length - (bytes.length % BLOCK_BYTES);
  for (let at = 0; at < whole; at += BLOCK_BYTES) compress(state, bytes, at);

  const rest = bytes.length - whole;
  const tail = new Uint8Array(rest + 9 > BLOCK_BYTES ? 2 * BLOCK_BYTES : BLOCK_BYTES);
  tail.set(bytes.subarray(whole));
  tail[rest] = 0x80;
  for (let at = tail.length - 1, bits = bytes.length * 8; bits > 0; at--, bits = Math.floor(bits / 256)) {
    tail[at] = bits % 256;
  }
  for (let at = 0; at < tail.length; at += BLOCK_BYTES) compress(state, tail, at);
  return new Uint8Array(32).map((_, i) => state[i >> 2] >>> (24 - 8 * (i & 3)));
}

/** @param {Uint8Array[]} parts */
export function joinBytes(parts) {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** @param {Uint8Array} key At most 64 bytes. @param {Uint8Array} message */
export function hmacSha256(key, message) {
  /** @param {number} fill */
  const padded = (fill) => new Uint8Array(BLOCK_BYTES).map((_, i) => (i < key.length ? key[i] ^ fill : fill));
  return sha256(joinBytes([padded(0x5c), sha256(joinBytes([padded(0x36), message]))]));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
