import { createIntake, type NewRequest } from './intake.ts';
import type { Request } from './request.ts';
import { toColumns, toRequest } from './rows.ts';
import type { Database } from './tables.ts';

export interface Requests {
  /** Returns the new request's id, or nothing when the key has been seen. */
  add(request: NewRequest): Promise<string | undefined>;
  get(id: string): Promise<Request | undefined>;
  /** When the person's counted requests before this one were made, newest first. */
  askedBefore(request: Request, since: number): Promise<number[]>;
  recent(user: string, limit: number): Promise<Request[]>;
  noteClick(id: string, at: number): Promise<void>;
  /** Puts a failed request back to work. False when an earlier click did so, or its input has expired. */
  reopen(id: string, retries: number, responseUrl: string): Promise<boolean>;
  /** Forgets what a request holds, and leaves it pending until its messages are removed. */
  erase(id: string): Promise<void>;
}

export function createRequests(db: Database, workspace: string): Requests {
  const all = db.selectFrom('requests').where('workspace', '=', workspace);
  const change = (id: string) =>
    db.updateTable('requests').where('workspace', '=', workspace).where('id', '=', id);
  // Clearing the lease also stops a run that is still sending the card that was clicked.
  const restart = { status: 'pending', attempts: 0, lease: null, lease_until: 0 };

  return {
    add: createIntake(db, workspace),

    async get(id) {
      const row = await all.selectAll().where('id', '=', id).executeTakeFirst();
      return row && toRequest(row);
    },

    async askedBefore({ id, user, askedAt }, since) {
      const rows = await all
        .select('asked_at')
        .where('user_id', '=', user)
        .where('counted', '=', 1)
        .where('asked_at', '>', since)
        .where(({ eb, refTuple, tuple }) => eb(refTuple('asked_at', 'id'), '<', tuple(askedAt, id)))
        .orderBy('asked_at', 'desc')
        .execute();
      return rows.map((row) => row.asked_at);
    },

    async recent(user, limit) {
      const rows = await all
        .selectAll()
        .where('user_id', '=', user)
        .where('chain', 'is not', null)
        .orderBy('asked_at', 'desc')
        .limit(limit)
        .execute();
      return rows.map(toRequest);
    },

    async noteClick(id, at) {
      await change(id).set({ clicked_at: at }).where('clicked_at', '<', at).execute();
    },

    async reopen(id, retries, responseUrl) {
      const { numUpdatedRows } = await change(id)
        .set({ ...restart, ...toColumns({ failure: null, responseUrl, counted: true }) })
        .set({ retries: retries + 1, asked_at: Date.now() })
        .where('retries', '=', retries)
        .where('failure', 'is not', null)
        .where('input', 'is not', null)
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0n;
    },

    async erase(id) {
      const forgotten = toColumns({
        input: null,
        responseUrl: null,
        heading: null,
        chain: null,
        cacheKey: null,
      });
      await db.transaction().execute(async (transaction) => {
        const { chain_id: chainId = null } =
          (await transaction.executeQuery(all.select('chain_id').where('id', '=', id))).rows[0] ?? {};
        await transaction.executeQuery(
          change(id).set({ ...restart, ...forgotten, deleted: 1, clicked_at: Date.now() }),
        );
        await transaction
          .deleteFrom('votes')
          .where('workspace', '=', workspace)
          .where('chain_id', '=', chainId)
          .where(({ not, exists }) => not(exists(all.select('id').where('chain_id', '=', chainId))))
          .execute();
      });
    },
  };
}
