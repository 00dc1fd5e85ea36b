import { type Kysely, type RawBuilder, SqliteAdapter, sql } from 'kysely';

export const isSqlite = (db: Pick<Kysely<unknown>, 'getExecutor'>): boolean =>
  db.getExecutor().adapter instanceof SqliteAdapter;

/** Deleting a job's row deletes its rows in `table`, even from a `sqlite3` shell, where foreign keys are off. */
export function deleteWithJob(db: Kysely<unknown>, table: string): RawBuilder<unknown> {
  return isSqlite(db)
    ? sql.raw(`create trigger ${table}_go_with_jobs after delete on requests
        begin delete from ${table} where job_id = old.id; end`)
    : sql.raw(`alter table ${table} add foreign key (job_id) references requests on delete cascade`);
}

/**
 * Runs a migration's statements, all or none. Kysely gives SQLite no transaction, and a crash can come between
 * the commit and its record, so there a migration whose `table` exists is taken as done.
 */
export async function applyOnce(
  db: Kysely<unknown>,
  table: string,
  statements: RawBuilder<unknown>[],
): Promise<void> {
  async function apply(to: Kysely<unknown>): Promise<void> {
    for (const statement of statements) await statement.execute(to);
  }
  if (!isSqlite(db)) return apply(db);
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === table)) await db.transaction().execute(apply);
}
