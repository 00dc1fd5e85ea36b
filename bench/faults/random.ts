import { createHash } from 'node:crypto';

export type Random = () => number;

/** Numbers from 0 to 1 that depend only on the seed and the name, so each kind of fault has its own series. */
export function seeded(seed: string, name: string): Random {
  let count = 0;
  return () => createHash('sha256').update(`${seed} ${name} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}
