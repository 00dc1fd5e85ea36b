import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { type DatabaseSettings, sqlitePath } from './database.ts';
import type { Database } from './tables.ts';

/** Returns a function that rejects unless a request, stored now, would be there after a restart. */
export function createWriteCheck(
  db: Database,
  { dataDir, databaseUrl }: DatabaseSettings,
): () => Promise<void> {
  // SQLite goes on writing to a file that has been deleted or replaced.
  const inode = (): bigint | undefined =>
    databaseUrl ? undefined : statSync(sqlitePath(dataDir), { bigint: true }).ino;
  const opened = inode();

  return async () => {
    if (inode() !== opened) throw new Error('The database file was replaced');
    const id = randomUUID();
    const blank = { workspace: '', user_id: '', kind: 'notice', status: 'done', ask: '{}' };
    // Committed, since a full disk shows only then. Nobody else ever sees the row.
    await db.transaction().execute(async (transaction) => {
      await transaction
        .insertInto('requests')
        .values({ ...blank, id, delivery_key: id, counted: 0, background: 0, asked_at: Date.now() })
        .execute();
      await transaction.deleteFrom('requests').where('id', '=', id).execute();
    });
  };
}
