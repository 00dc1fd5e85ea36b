import { randomUUID } from 'node:crypto';
import type { Request } from './request.ts';
import { type Changes, toColumns, toRequest } from './rows.ts';
import type { Database } from './tables.ts';

/** The right to answer one request. It lapses unless renewed, and then any replica may take the request. */
export interface Lease {
  /** The request as last saved. */
  readonly request: Request;
  /** Each of these is false, and changes nothing, once the request belongs to another run. */
  save(changes: Changes): Promise<boolean>;
  renew(): Promise<boolean>;
  release(afterMs: number, changes?: Changes): Promise<boolean>;
}

export interface Leases {
  take(id: string): Promise<Lease | undefined>;
  /** Every unfinished request, oldest first. `free` ones can be taken. */
  pending(): Promise<{ id: string; free: boolean }[]>;
}

export const LEASE_MS = 10_000;

export function createLeases(db: Database, workspace: string): Leases {
  return {
    async take(id) {
      const lease = randomUUID();
      const change = db.updateTable('requests').where('workspace', '=', workspace).where('id', '=', id);
      const row = await change
        .set((eb) => ({ lease, lease_until: Date.now() + LEASE_MS, attempts: eb('attempts', '+', 1) }))
        .where('status', '=', 'pending')
        .where('lease_until', '<=', Date.now())
        .returningAll()
        .executeTakeFirst();
      if (!row) return undefined;

      const request = toRequest(row);
      async function write(changes: Changes, forMs: number, holder: string | null = lease): Promise<boolean> {
        const { numUpdatedRows } = await change
          .set({ ...toColumns(changes), lease: holder, lease_until: Date.now() + forMs })
          .where('lease', '=', lease)
          .executeTakeFirstOrThrow();
        Object.assign(request, changes);
        return numUpdatedRows > 0n;
      }
      return {
        request,
        save: (changes) => write(changes, LEASE_MS),
        renew: () => write({}, LEASE_MS),
        release: (afterMs, changes = {}) => write(changes, afterMs, null),
      };
    },

    async pending() {
      const rows = await db
        .selectFrom('requests')
        .select(['id', 'lease_until'])
        .where('workspace', '=', workspace)
        .where('status', '=', 'pending')
        .orderBy('asked_at')
        .execute();
      return rows.map((row) => ({ id: row.id, free: row.lease_until <= Date.now() }));
    },
  };
}
