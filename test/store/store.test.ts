import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { expire } from '../../src/store/expiry.ts';
import { ballots } from '../../src/store/votes.ts';
import { chainOf, openStore } from './harness.ts';

const HOUR = 3_600_000;
const failed = { status: 'failed', failure: { code: 'internal', values: {} } };

test('simultaneous deliveries of one request store it once', async () => {
  const { add } = await openStore();
  const ids = await Promise.all(Array.from({ length: 10 }, () => add({ key: 'same' })));
  expect(ids.filter(Boolean)).toHaveLength(1);
});

test('any text comes back as it went in', async () => {
  const { add, requests } = await openStore();
  const input = [{ kind: 'text', text: `'); drop table requests; -- \0 \ud83d 日本語 👩‍👩‍👧` }];
  expect((await requests.get(await add({ input }))).input).toEqual(input);
});

test('a workspace sees nothing of another', async () => {
  const { add, seed, other, votes, preferences } = await openStore();
  const id = await seed({ chain: chainOf('a'), cacheKey: 'k' });
  await votes.cast(chainOf('a'), 'U1', 2);
  await preferences.set('U1', { step: 5 });
  expect(await other.requests.get(id)).toBeUndefined();
  expect(await other.cache.find('k')).toBeUndefined();
  expect(await other.leases.pending()).toEqual([]);
  expect(await other.votes.all()).toEqual([]);
  expect(await other.preferences.get('U1')).toEqual({ step: null, language: null });
  expect(await add({ key: 'key 0' }, other)).toBeDefined();
});

test('one run holds a request at a time, and a run that lost it can write nothing', async () => {
  const { add, leases, requests, db } = await openStore();
  const id = await add();
  const [first, ...others] = (await Promise.all([1, 2, 3].map(() => leases.take(id)))).filter(Boolean);
  expect(others).toEqual([]);

  await db.updateTable('requests').set({ lease_until: 0 }).execute();
  expect(await leases.pending()).toEqual([{ id, free: true }]);
  expect((await leases.take(id)).request.attempts).toBe(2);
  expect([await first.save({ status: 'done' }), await first.renew()]).toEqual([false, false]);
  expect((await requests.get(id)).status).toBe('pending');
});

test('one request writes a chain at a time, until it lets go or its run dies', async () => {
  const { seed, cache, db } = await openStore();
  const ids = [await seed({}), await seed({})];
  const [writer, same] = await Promise.all(ids.map((id) => cache.claim('k', id)));
  expect([same, await cache.writerOf('k')]).toEqual([writer, writer]);

  await db.updateTable('requests').set({ lease_until: 0 }).where('id', '=', writer).execute();
  expect(await cache.writerOf('k')).toBeUndefined();
  const heir = ids.find((id) => id !== writer);
  expect(await cache.claim('k', heir)).toBe(heir);
  await cache.release('k', heir);
  expect(await cache.writerOf('k')).toBeUndefined();
});

test('a failed request reopens once per Retry button', async () => {
  const { seed, requests } = await openStore();
  const id = await seed(failed);
  expect([await requests.reopen(id, 0, 'new'), await requests.reopen(id, 0, 'newer')]).toEqual([true, false]);
  expect(await requests.get(id)).toMatchObject({
    status: 'pending',
    failure: null,
    retries: 1,
    responseUrl: 'new',
  });
});

test('a chain’s votes and cache entry go with the last request that holds it', async () => {
  const { seed, requests, votes, cache, db } = await openStore();
  const held = { chain: chainOf('a'), cacheKey: 'k', status: 'done' };
  const [first, second] = [await seed(held), await seed(held)];
  await votes.cast(held.chain, 'U1', 2);
  await votes.cast(held.chain, 'U1', 4);
  await votes.cast(chainOf('b'), 'U1', 1);

  await requests.erase(first);
  expect(await requests.get(first)).toMatchObject({
    status: 'pending',
    deleted: true,
    chain: null,
    input: null,
  });
  expect([await cache.find('k'), (await ballots(db)).sort()]).toEqual([held.chain, [[1], [4]]]);
  await requests.erase(second);
  expect([await cache.find('k'), await ballots(db)]).toEqual([undefined, [[1]]]);
});

test('setting one default keeps the other', async () => {
  const { preferences } = await openStore();
  await preferences.set('U1', { step: 4 });
  await preferences.set('U1', { language: 'ja' });
  expect(await preferences.get('U1')).toEqual({ step: 4, language: 'ja' });
});

test('a failed request keeps its input for a day and its key for two; a summary stays', async () => {
  const { seed, requests, db } = await openStore();
  const [failure, summary] = [
    await seed(failed),
    await seed({ status: 'done', chain: chainOf('a'), input: null }),
  ];
  await expire(db, Date.now() + 23 * HOUR);
  expect((await requests.get(failure)).input).not.toBeNull();
  await expire(db, Date.now() + 25 * HOUR);
  expect(await requests.get(failure)).toMatchObject({ input: null, responseUrl: null });
  expect(await requests.reopen(failure, 0, 'new')).toBe(false);
  await expire(db, Date.now() + 49 * HOUR);
  expect(await requests.get(failure)).toBeUndefined();
  expect(await requests.get(summary)).toMatchObject({ status: 'done', chain: chainOf('a') });
});

test('a database from a later version is refused, not altered', async () => {
  const { db, config } = await openStore();
  await sql`insert into kysely_migration values ('9999-later', '2099-01-01')`.execute(db);
  await expect(openDatabase(config)).rejects.toThrow(/could not be opened.*9999-later/);
});

test('an unanswered request outlasts a long weekend, but not a week', async () => {
  const { add, requests, db } = await openStore();
  const id = await add();
  await expire(db, Date.now() + 96 * HOUR);
  expect(await requests.get(id)).toMatchObject({ status: 'pending', input: [{ text: 'the source' }] });
  await expire(db, Date.now() + 169 * HOUR);
  expect(await requests.get(id)).toBeUndefined();
});
