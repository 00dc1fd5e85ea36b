import { expect, it } from 'vitest';
import { mapInTurns } from '../../src/workers/turns.ts';

it('maps in order, and lets other work in before it has finished', async () => {
  let isOtherDone = false;
  setImmediate(() => {
    isOtherDone = true;
  });
  const seen = await mapInTurns(['a', 'b'], (letter, at) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return [letter, at, isOtherDone];
  });
  expect(seen).toEqual([
    ['a', 0, false],
    ['b', 1, true],
  ]);
});
