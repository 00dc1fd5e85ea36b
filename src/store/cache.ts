import { type Chain, chainSchema } from '../density/chain.ts';
import type { Database } from './tables.ts';

/** Chains are cached in the requests that hold them, so deleting the last of those leaves no copy behind. */
export interface Cache {
  find(key: string): Promise<Chain | undefined>;
  /** The live request that is writing this chain, if any. */
  writerOf(key: string): Promise<string | undefined>;
  /** Makes a request the chain's writer unless a live one is already. Returns whichever it is. */
  claim(key: string, requestId: string): Promise<string>;
  release(key: string, requestId: string): Promise<void>;
}

export function createCache(db: Database, workspace: string): Cache {
  const live = () =>
    db
      .selectFrom('requests')
      .select('id')
      .where('workspace', '=', workspace)
      .where('status', '=', 'pending')
      .where('lease', 'is not', null)
      .where('lease_until', '>', Date.now());
  const remove = (key: string) =>
    db.deleteFrom('claims').where('workspace', '=', workspace).where('cache_key', '=', key);

  return {
    async find(key) {
      const row = await db
        .selectFrom('requests')
        .select('chain')
        .where('workspace', '=', workspace)
        .where('cache_key', '=', key)
        .limit(1)
        .executeTakeFirst();
      return row?.chain ? chainSchema.parse(JSON.parse(row.chain)) : undefined;
    },

    async writerOf(key) {
      const row = await db
        .selectFrom('claims')
        .select('request_id')
        .where('workspace', '=', workspace)
        .where('cache_key', '=', key)
        .where('request_id', 'in', live())
        .executeTakeFirst();
      return row?.request_id;
    },

    async claim(key, requestId) {
      await remove(key).where('request_id', 'not in', live()).execute();
      const row = await db
        .insertInto('claims')
        .values({ workspace, cache_key: key, request_id: requestId })
        // An update that changes nothing, so that the standing claim is returned.
        .onConflict((conflict) => conflict.columns(['workspace', 'cache_key']).doUpdateSet({ workspace }))
        .returning('request_id')
        .executeTakeFirstOrThrow();
      return row.request_id;
    },

    async release(key, requestId) {
      await remove(key).where('request_id', '=', requestId).execute();
    },
  };
}
