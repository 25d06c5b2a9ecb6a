// The JavaScript verifier for judge.rs: an export in hex on each line in, a verdict on each line out.

import { Buffer } from 'node:buffer';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { auditLedger } from '../../../viewer/proof/audit.js';
import { receiptOf } from '../../../viewer/proof/questions.js';

for await (const hex of createInterface({ input: process.stdin })) {
  const { entries, notices, failure } = await auditLedger(new Blob([Buffer.from(hex, 'hex')]));
  const pass = () => ({
    draws: entries.filter(({ record }) => record.type === 'draw').length,
    receipt: receiptOf(entries[entries.length - 1]),
    notices: notices.map(({ seq, key }) => [seq, key]),
  });
  const verdict = failure ? { fail: { seq: failure.seq, reason: failure.key } } : { pass: pass() };
  process.stdout.write(`${JSON.stringify(verdict)}\n`);
}
