// Gives back the exact records of a proof, whose long lists are packed. `src/ledger/pack.rs` has the form.

const JOINT = '],[';

/** @param {string} carried The lines inside a proof. */
export function unpackRecords(carried) {
  if (!carried.includes('\n[')) return new Blob([carried]);
  /** @type {string[]} */
  const written = [];

  /** @param {string | [number, number]} part */
  function expand(part) {
    if (typeof part !== 'string') return written.slice(part[0], part[0] + part[1]).join(JOINT);
    written.push(part);
    return part;
  }

  /** @param {string} line */
  function unpackLine(line) {
    if (line.startsWith('[')) return JSON.parse(line).map(expand).join(JOINT);
    line.split(JOINT).forEach(expand);
    return line;
  }

  try {
    return new Blob(
      carried
        .split('\n')
        .flatMap((line) => [unpackLine(line), '\n'])
        .slice(0, -1),
    );
  } catch {
    // The check then fails at the first packed line, and says that it is no record.
    return new Blob([carried]);
  }
}
