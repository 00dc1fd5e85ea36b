import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { expire } from '../../src/store/expiry.ts';
import { ballots } from '../../src/store/votes.ts';
import { openStore, summaryOf } from './harness.ts';

const HOUR = 3_600_000;
const failed = { status: 'failed', failure: { code: 'internal', values: {} } };

test('simultaneous deliveries of one request store it once', async () => {
  const { add } = await openStore();
  const ids = await Promise.all(Array.from({ length: 10 }, () => add({ key: 'same' })));
  expect(ids.filter(Boolean)).toHaveLength(1);
});

test('any text comes back as it went in', async () => {
  const { add, jobs } = await openStore();
  const input = [{ kind: 'text', text: `'); drop table requests; -- \0 \ud83d 日本語 👩‍👩‍👧` }];
  expect((await jobs.get(await add({ input }))).input).toEqual(input);
});

test('a workspace sees nothing of another', async () => {
  const { add, seed, other, votes, preferences } = await openStore();
  const id = await seed({}, summaryOf('a', 'k'));
  await votes.cast('a', 'U1', 2);
  await preferences.set('U1', { step: 5 });
  expect(await other.jobs.get(id)).toBeUndefined();
  expect(await other.summaries.cached('k')).toBeUndefined();
  expect(await other.leases.pending()).toEqual([]);
  expect(await other.votes.tally()).toEqual([0, 0, 0, 0, 0]);
  expect(await other.preferences.get('U1')).toEqual({ step: null, language: null });
  expect(await add({ key: 'key 0' }, other)).toBeDefined();
});

test('one run holds a request at a time, and a run that lost it can write nothing', async () => {
  const { add, leases, jobs, db } = await openStore();
  const id = await add();
  const [first, ...others] = (await Promise.all([1, 2, 3].map(() => leases.take(id)))).filter(Boolean);
  expect(others).toEqual([]);

  await db.updateTable('requests').set({ lease_until: 0 }).execute();
  expect(await leases.pending()).toMatchObject([{ id, free: true }]);
  expect((await leases.take(id)).job.attempts).toBe(2);
  expect([await first.save({ status: 'done' }), await first.renew()]).toEqual([false, false]);
  expect((await jobs.get(id)).status).toBe('pending');
});

test('one request writes a chain at a time, until it lets go or its run dies', async () => {
  const { seed, claims, db } = await openStore();
  const ids = [await seed({}), await seed({})];
  const [writer, same] = await Promise.all(ids.map((id) => claims.claim('k', id)));
  expect([same, await claims.writerOf('k')]).toEqual([writer, writer]);

  await db.updateTable('requests').set({ lease_until: 0 }).where('id', '=', writer).execute();
  expect(await claims.writerOf('k')).toBeUndefined();
  const heir = ids.find((id) => id !== writer);
  expect(await claims.claim('k', heir)).toBe(heir);
  await claims.release('k', heir);
  expect(await claims.writerOf('k')).toBeUndefined();
});

test('a failed request reopens once per Retry button', async () => {
  const { seed, jobs } = await openStore();
  const id = await seed(failed);
  expect([await jobs.reopen(id, 0, 'new'), await jobs.reopen(id, 0, 'newer')]).toEqual([true, false]);
  expect(await jobs.get(id)).toMatchObject({
    status: 'pending',
    failure: null,
    retries: 1,
    responseUrl: 'new',
  });
});

test('a chain’s votes and cache entry go with the last request that holds it', async () => {
  const { seed, jobs, votes, summaries, db } = await openStore();
  const held = summaryOf('a', 'k');
  const [first, second] = [await seed({ status: 'done' }, held), await seed({ status: 'done' }, held)];
  await votes.cast('a', 'U1', 2);
  await votes.cast('a', 'U1', 4);
  await votes.cast('b', 'U1', 1);

  await jobs.erase(await jobs.get(first));
  expect(await jobs.get(first)).toMatchObject({
    status: 'pending',
    deleted: true,
    input: null,
  });
  expect([await summaries.cached('k'), (await ballots(db)).sort()]).toEqual([held, [[1], [4]]]);
  await jobs.erase(await jobs.get(second));
  expect([await summaries.cached('k'), await ballots(db)]).toEqual([undefined, [[1]]]);
});

test('setting one default keeps the other', async () => {
  const { preferences } = await openStore();
  await preferences.set('U1', { step: 4 });
  await preferences.set('U1', { language: 'ja' });
  expect(await preferences.get('U1')).toEqual({ step: 4, language: 'ja' });
});

test('a failed request keeps its input for a day and its key for two; a summary stays', async () => {
  const { seed, jobs, db } = await openStore();
  const [failure, summary] = [
    await seed(failed),
    await seed({ status: 'done', input: null }, summaryOf('a')),
  ];
  await expire(db, undefined, Date.now() + 23 * HOUR);
  expect((await jobs.get(failure)).input).not.toBeNull();
  await expire(db, undefined, Date.now() + 25 * HOUR);
  expect(await jobs.get(failure)).toMatchObject({ input: null, responseUrl: null });
  expect(await jobs.reopen(failure, 0, 'new')).toBe(false);
  await expire(db, undefined, Date.now() + 49 * HOUR);
  expect(await jobs.get(failure)).toBeUndefined();
  expect(await jobs.get(summary)).toMatchObject({ status: 'done' });
});

test('a database from a later version is refused, not altered', async () => {
  const { db, config } = await openStore();
  await sql`insert into kysely_migration values ('9999-later', '2099-01-01')`.execute(db);
  await expect(openDatabase(config)).rejects.toThrow(/could not be opened.*9999-later/);
});

test('an unanswered request outlasts a long weekend, but not a week', async () => {
  const { add, jobs, db } = await openStore();
  const id = await add();
  await expire(db, undefined, Date.now() + 96 * HOUR);
  expect(await jobs.get(id)).toMatchObject({ status: 'pending', input: [{ text: 'the source' }] });
  await expire(db, undefined, Date.now() + 169 * HOUR);
  expect(await jobs.get(id)).toBeUndefined();
});

test('a run whose job was deleted cannot write its summary back', async () => {
  const { add, leases, jobs, summaries } = await openStore();
  const lease = await leases.take(await add());
  await jobs.erase(lease.job);
  expect(await lease.save({}, summaryOf('a'))).toBe(false);
  expect(await summaries.of(lease.job.id)).toBeUndefined();
});

test('a failure that is on show in Slack outlasts expiry, so that it can still be deleted', async () => {
  const { seed, jobs, db } = await openStore();
  const id = await seed({ ...failed, places: { card: { channel: 'C1', ts: '1.000001' } } });
  await expire(db, undefined, Date.now() + 100 * HOUR);
  expect(await jobs.get(id)).toMatchObject({ input: null, places: { card: { ts: '1.000001' } } });
});

test('the manual’s SQL for one person’s data takes their summaries along', async () => {
  const { seed, summaries, db } = await openStore();
  const id = await seed({ status: 'done' }, summaryOf('a'));
  await sql`delete from requests where user_id = 'U1'`.execute(db);
  expect(await summaries.of(id)).toBeUndefined();
});

test('summaries expire with their votes only when a retention is set, however many there are', async () => {
  const { seed, votes, db } = await openStore();
  for (let count = 0; count < 150; count++)
    await seed({ status: 'done', input: null }, summaryOf(`${count % 2}`));
  await votes.cast('1', 'U1', 2);
  const left = async () => [
    (await db.selectFrom('summaries').select('job_id').execute()).length,
    await ballots(db),
  ];
  await expire(db, undefined, Date.now() + 1000 * 24 * HOUR);
  await expire(db, 30, Date.now() + 29 * 24 * HOUR);
  expect(await left()).toEqual([150, [[2]]]);
  await expire(db, 30, Date.now() + 31 * 24 * HOUR);
  expect(await left()).toEqual([0, []]);
});
