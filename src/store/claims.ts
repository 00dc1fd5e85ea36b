import type { Database } from './tables.ts';

/** Lets simultaneous jobs for one chain, on any replica, agree on which of them writes it. */
export interface Claims {
  /** The live job that is writing this chain, if any. */
  writerOf(key: string): Promise<string | undefined>;
  /** Makes a job the chain's writer unless a live one is already. Returns whichever it is. */
  claim(key: string, jobId: string): Promise<string>;
  release(key: string, jobId: string): Promise<void>;
}

export function createClaims(db: Database, workspace: string): Claims {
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

    async claim(key, jobId) {
      await remove(key).where('request_id', 'not in', live()).execute();
      const row = await db
        .insertInto('claims')
        .values({ workspace, cache_key: key, request_id: jobId })
        // An update that changes nothing, so that the standing claim is returned.
        .onConflict((conflict) => conflict.columns(['workspace', 'cache_key']).doUpdateSet({ workspace }))
        .returning('request_id')
        .executeTakeFirstOrThrow();
      return row.request_id;
    },

    async release(key, jobId) {
      await remove(key).where('request_id', '=', jobId).execute();
    },
  };
}
