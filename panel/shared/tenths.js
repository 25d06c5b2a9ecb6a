// Chances as the server rounds them, for a draft that it has not seen yet.

/** Each weight's share in tenths of a percent, by largest remainder, so that they sum to 1000. @param {number[]} weights */
export function tenths(weights) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!total) return weights.map(() => 0);
  const shares = weights.map((weight) => Math.floor((weight * 1000) / total));
  const spare = 1000 - shares.reduce((sum, share) => sum + share, 0);
  const remainder = (/** @type {number} */ index) => (weights[index] * 1000) % total;
  for (const index of [...weights.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, spare))
    shares[index]++;
  return shares;
}
