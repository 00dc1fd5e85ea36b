import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { ferry } from '../support/ferry.ts';
import { GOOD, openWorkspace } from './harness.ts';

const health = async (app) => {
  const response = await app.get('/healthz');
  return `${response.status} ${(await response.text()).trim()}`;
};
const CANNOT_STORE = '503 unavailable: requests cannot be stored';
const ONE_PLACE = { COD_CONCURRENCY: '1', COD_MODEL_TIMEOUT: '180' };

/** Moves the clock that stalls are measured by, and leaves timers and leases alone. */
function skipMinutes(minutes) {
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + minutes * 60_000);
  onTestFinished(() => clock.mockRestore());
}

test('/healthz fails while requests cannot be stored, recovers, and leaves no row', async () => {
  const app = await openWorkspace();
  expect(await health(app)).toBe('200 ok');
  const [refuse, accept] = app.environment.DATABASE_URL
    ? [
        'alter table requests add constraint disk_full check (false)',
        'alter table requests drop constraint disk_full',
      ]
    : [
        "create trigger disk_full before insert on requests begin select raise(abort, 'full'); end",
        'drop trigger disk_full',
      ];
  await sql.raw(refuse).execute(app.db);
  await expect.poll(() => health(app)).toBe(CANNOT_STORE);
  await sql.raw(accept).execute(app.db);
  await expect.poll(() => health(app)).toBe('200 ok');
  expect(await app.rows()).toEqual([]);
});

test.skipIf(process.env.POSTGRES_UNDER_TEST)(
  '/healthz fails once the data folder is removed, even if another takes its place',
  async () => {
    const app = await openWorkspace();
    const dataDir = app.environment.COD_DATA_DIR;
    rmSync(dataDir, { recursive: true });
    expect(await health(app)).toBe(CANNOT_STORE);
    await (await openDatabase({ dataDir })).destroy();
    await sleep(1100);
    expect(await health(app)).toBe(CANNOT_STORE);
  },
);

test('/healthz fails while every place is stuck, and recovers when one is free', async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const app = await openWorkspace({ script: () => held.then(() => GOOD), settings: ONE_PLACE });
  await app.maya.command(ferry());
  await app.post('');
  await expect.poll(() => app.model.requests).toHaveLength(1);
  await sleep(500);
  expect(await health(app)).toBe('200 ok');
  skipMinutes(9);
  await sleep(2500);
  expect(await health(app)).toBe('503 unavailable: requests are not moving');
  release();
  await app.card();
  expect(await health(app)).toBe('200 ok');
});

test('a model that thinks for a long time in the only place is no stall', async () => {
  const script = [{ text: '', drip: { reasoning_content: 'Hm. ' } }];
  const app = await openWorkspace({ script, settings: ONE_PLACE });
  await app.maya.command(ferry());
  await expect.poll(() => app.model.requests).toHaveLength(1);
  await sleep(1000);
  skipMinutes(9);
  await sleep(500);
  expect(await health(app)).toBe('200 ok');
});

test('having nothing to do is no stall', async () => {
  const app = await openWorkspace();
  skipMinutes(60);
  await expect.poll(() => health(app)).toBe('200 ok');
});
