import { onTestFinished } from 'vitest';
import { parseConfig } from '../../src/config.ts';
import { openDatabase } from '../../src/store/database.ts';
import { createStore } from '../../src/store/store.ts';
import { scratchDatabase } from '../support/database.ts';

export const chainOf = (summary) => ({
  stage: 'final',
  writer: 'model',
  language: 'en',
  unit: 'words',
  condensed: false,
  steps: [
    {
      step: 1,
      summary,
      added: [],
      entities: 0,
      words: 1,
      tokens: 1,
      density: 0,
      unsupported: [],
      sources: [],
    },
  ],
});

export const summaryOf = (text, cacheKey = null) => ({ chainId: text, chain: chainOf(text), cacheKey });

export async function openStore() {
  const scratch = await scratchDatabase();
  const config = parseConfig(scratch.settings);
  const db = await openDatabase(config);
  onTestFinished(async () => {
    await db.destroy();
    await scratch.drop();
  });
  const store = createStore(db, 'T1');
  let count = 0;
  const add = (fields = {}, into = store) =>
    into.jobs.add({
      key: `key ${count++}`,
      kind: 'summary',
      user: 'U1',
      ask: { via: 'command', channel: 'C1', options: {} },
      input: [{ kind: 'text', text: 'the source' }],
      responseUrl: 'https://hooks.example/1',
      ...fields,
    });
  /** Adds a request and saves these changes to it. */
  async function seed(changes, summary) {
    const id = await add();
    await (await store.leases.take(id)).save(changes, summary);
    return id;
  }
  return { ...store, db, config, other: createStore(db, 'T2'), add, seed };
}
