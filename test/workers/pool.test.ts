import { expect, it } from 'vitest';
import { Failure } from '../../src/failure.ts';
import { createPool, type PoolLimits } from '../../src/workers/pool.ts';
import type { Tasks } from '../../src/workers/serve.ts';

const poolWith = (limits: Partial<PoolLimits> = {}, module = '../test/workers/tasks.mjs') =>
  createPool<Tasks>(module, { threads: 1, timeoutMs: 30_000, heapMb: 256, ...limits });

it('runs tasks on another thread, and starts no second one while the first is free', async () => {
  const run = poolWith({ threads: 2 });
  const thread = await run('thread', undefined);
  expect(thread).toBeGreaterThan(0);
  expect(await run('thread', undefined)).toBe(thread);
});

it('answers more tasks at once than it has threads', async () => {
  const run = poolWith({ threads: 2 });
  expect(await Promise.all([1, 2, 3, 4, 5].map((n) => run('double', n)))).toEqual([2, 4, 6, 8, 10]);
});

it('passes on a failure with its class and values, and any other error as it is', async () => {
  const run = poolWith();
  await expect(run('refuse', 7)).rejects.toStrictEqual(new Failure('too_large', { megabytes: 7 }));
  await expect(run('crash', undefined)).rejects.toThrow('a bug');
});

it('stops a task at the time limit', async () => {
  await expect(poolWith({ timeoutMs: 200 })('spin', undefined)).rejects.toMatchObject({ code: 'too_slow' });
});

it.each(['fillHeap', 'fillBuffers'])('stops %s at the memory limit, and goes on working', async (task) => {
  const run = poolWith({ heapMb: 48 });
  await expect(run(task, undefined)).rejects.toMatchObject({ code: 'too_heavy' });
  expect(await run('double', 2)).toBe(4);
});

it('stops a running task on abort, and gives its turn to the next', async () => {
  const run = poolWith();
  await run('double', 1);
  const stop = new AbortController();
  const spinning = run('spin', undefined, stop.signal);
  const next = run('double', 2);
  setImmediate(() => stop.abort('shutdown'));
  await expect(spinning).rejects.toBe('shutdown');
  expect(await next).toBe(4);
});

it('does not start a task that is already aborted', async () => {
  await expect(poolWith()('spin', undefined, AbortSignal.abort('late'))).rejects.toBe('late');
});

it('rejects, rather than ending the process, when the module cannot load', async () => {
  const run = poolWith({}, 'no-such-module.js');
  await expect(run('double', 1)).rejects.toThrow('no-such-module');
  await expect(run('double', 1)).rejects.toThrow('no-such-module');
});
