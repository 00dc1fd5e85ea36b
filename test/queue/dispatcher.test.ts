import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../src/ops/log.ts';
import { createDispatcher } from '../../src/queue/dispatcher.ts';
import { openStore } from '../store/harness.ts';
import { gate } from '../support/model-server.ts';

async function dispatch({ leases, config }, work) {
  const dispatcher = createDispatcher({
    ...config,
    leases,
    workspace: 'T1',
    concurrency: 3,
    log: createLog('silent'),
  });
  await dispatcher.start(work);
  onTestFinished(() => dispatcher.stop(0));
  return dispatcher;
}

test('two dispatchers run each request once, within their concurrency', async () => {
  const store = await openStore();
  const ran = [];
  let running = 0;
  let most = 0;
  async function work(run) {
    ran.push(run.job.id);
    most = Math.max(most, ++running);
    await sleep(20);
    running--;
    await run.save({ status: 'done' });
  }
  const both = [await dispatch(store, work), await dispatch(store, work)];
  const ids = await Promise.all(Array.from({ length: 30 }, () => store.add()));
  for (const id of ids) for (const dispatcher of both) dispatcher.submit(id);
  await expect.poll(store.leases.pending).toEqual([]);
  expect(ran.toSorted()).toEqual(ids.toSorted());
  expect(most).toBeLessThanOrEqual(6);
});

test('a request that was never submitted, and whose first run throws, is still finished', async () => {
  const store = await openStore();
  await dispatch(store, async (run) => {
    if (run.job.attempts === 1) throw new Error('Slack is down');
    await run.save({ status: 'done' });
  });
  const id = await store.add();
  await expect.poll(() => store.jobs.get(id)).toMatchObject({ status: 'done', attempts: 2 });
});

test('work that is handed back is free at once, and not held against the request', async () => {
  const store = await openStore();
  const id = await store.add();
  let started = false;
  const dispatcher = await dispatch(store, async ({ signal }) => {
    started = true;
    await once(signal, 'abort');
    signal.throwIfAborted();
  });
  await expect.poll(() => started).toBe(true);
  await dispatcher.stop(10);
  expect(await store.leases.pending()).toMatchObject([{ id, free: true }]);
  expect((await store.jobs.get(id)).attempts).toBe(0);
});

test('unasked work takes a share of the places, and starts only when nobody is waiting for one', async () => {
  const store = await openStore();
  const unasked = { ask: { via: 'watch', channel: 'C1', options: {} } };
  for (let count = 0; count < 4; count++) await store.add(unasked);
  for (let count = 0; count < 6; count++) await store.add();
  const started = [];
  let running = 0;
  let most = 0;
  await dispatch(store, async ({ job, save }) => {
    const isUnasked = job.ask.via === 'watch';
    started.push(job.ask.via);
    if (isUnasked) most = Math.max(most, ++running);
    await sleep(150);
    if (isUnasked) running--;
    await save({ status: 'done' });
  });
  await expect.poll(store.leases.pending).toEqual([]);
  // The last two leave the third place free, so they may start together with unasked work.
  expect([started.slice(0, 4), most]).toEqual([Array(4).fill('command'), 1]);
});

test("one person's many requests leave a place for someone else's", async () => {
  const store = await openStore();
  const { until, release } = gate();
  const started = [];
  for (let count = 0; count < 6; count++) await store.add();
  const dispatcher = await dispatch(store, async ({ job, save }) => {
    started.push(job.user);
    await until;
    await save({ status: 'done' });
  });
  await expect.poll(() => started.length).toBe(2);
  dispatcher.submit(await store.add({ user: 'U2' }));
  await expect.poll(() => started).toEqual(['U1', 'U1', 'U2']);
  release();
  await expect.poll(store.leases.pending).toEqual([]);
});

test('one person’s full backlog turns away only their own new jobs', async () => {
  const store = await openStore();
  await Promise.all(Array.from({ length: 250 }, () => store.add()));
  const dispatcher = await dispatch(store, ({ signal }) => sleep(60_000, undefined, { signal }));
  expect([dispatcher.isFull('U1'), dispatcher.isFull('U2'), dispatcher.isFull()]).toEqual([
    true,
    false,
    false,
  ]);
});
