import { expect, it } from 'vitest';
import { createFairPool } from '../../src/workers/fair-pool.ts';
import { createPoolsBySize } from '../../src/workers/pool.ts';

const TASKS = '../test/workers/tasks.mjs';
const LIMITS = { timeoutMs: 30_000, heapMb: 256 };
const PATIENT = { timeout: 20_000 };
const cell = () => new Int32Array(new SharedArrayBuffer(4));
const fairPool = () => createFairPool(TASKS, { ...LIMITS, threads: 4, shortMs: 1500 });

it.each([
  ['one person', ['maya', 'maya', 'maya']],
  ['several people', ['maya', 'priya', 'yuki']],
])('runs a short task beside the long ones of %s, and finishes those too', async (_, owners) => {
  const run = fairPool();
  const [starts, gate] = [cell(), cell()];
  const long = owners.map((owner) => run('hold', { starts, gate }, undefined, owner));
  await expect.poll(() => starts[0], PATIENT).toBeGreaterThanOrEqual(2);
  expect(await run('double', 2, undefined, 'theo')).toBe(4);
  Atomics.store(gate, 0, 1);
  expect(await Promise.all(long)).toEqual(['done', 'done', 'done']);
});

it("runs a second person's long task before the first person's second", async () => {
  const run = fairPool();
  const [gate, own, ownGate] = [cell(), cell(), cell()];
  const hers = [1, 2].map(() => run('hold', { starts: cell(), gate }, undefined, 'maya'));
  await run('double', 1, undefined, 'maya');
  const his = run('hold', { starts: own, gate: ownGate }, undefined, 'theo');
  // This gets its turn once the task before it has counted as long.
  await run('double', 1, undefined, 'theo');
  Atomics.store(ownGate, 0, 1);
  expect([await his, own[0]]).toEqual(['done', 1]);
  Atomics.store(gate, 0, 1);
  await Promise.all(hers);
});

it('ends running and waiting tasks on abort', async () => {
  const run = fairPool();
  const stop = new AbortController();
  const tasks = [1, 2, 3].map(() => run('spin', undefined, stop.signal, 'maya').catch((reason) => reason));
  setTimeout(() => stop.abort('shutdown'), 2000);
  expect(await Promise.all(tasks)).toEqual(Array(3).fill('shutdown'));
  expect(await run('double', 2, undefined, 'maya')).toBe(4);
});

it('keeps a thread for each size of work', async () => {
  const poolFor = createPoolsBySize(TASKS, [10, 100], LIMITS);
  const gate = cell();
  const large = poolFor(101)('hold', { starts: cell(), gate });
  const threads = await Promise.all([0, 10, 11].map((size) => poolFor(size)('thread', undefined)));
  expect(threads[0]).toBe(threads[1]);
  expect(threads[2]).not.toBe(threads[1]);
  Atomics.store(gate, 0, 1);
  await large;
});
