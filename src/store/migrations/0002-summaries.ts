import { type Kysely, SqliteAdapter, sql } from 'kysely';

/** Deleting a job's row deletes its summary, even from a `sqlite3` shell, where foreign keys are off. */
const SQLITE_CASCADE = sql`create trigger summaries_go_with_jobs after delete on requests
  begin delete from summaries where job_id = old.id; end`;
const POSTGRES_CASCADE = sql`alter table summaries add foreign key (job_id) references requests on delete cascade`;

async function moveSummaries(db: Kysely<unknown>, isSqlite: boolean): Promise<void> {
  const statements = [
    sql`create table summaries (
      job_id text primary key, workspace text not null, chain_id text not null, cache_key text, chain text not null)`,
    sql`insert into summaries (job_id, workspace, chain_id, cache_key, chain)
      select id, workspace, coalesce(chain_id, id), cache_key, chain from requests where chain is not null`,
    sql`create index summaries_by_cache_key on summaries (workspace, cache_key)`,
    sql`create index summaries_by_chain on summaries (workspace, chain_id)`,
    isSqlite ? SQLITE_CASCADE : POSTGRES_CASCADE,
    sql`drop index requests_by_cache_key`,
    sql`drop index requests_by_chain`,
    sql`alter table requests drop column chain`,
    sql`alter table requests drop column chain_id`,
    sql`alter table requests drop column cache_key`,
    sql`alter table requests add column kind text not null default 'summary'`,
    sql`alter table requests add column clicked_step integer`,
  ];
  for (const statement of statements) await statement.execute(db);
}

export async function up(db: Kysely<unknown>): Promise<void> {
  if (!(db.getExecutor().adapter instanceof SqliteAdapter)) return moveSummaries(db, false);
  // Kysely gives SQLite's migrations no transaction, and a crash can come between this one's commit and its record.
  const tables = await db.introspection.getTables();
  if (tables.some(({ name }) => name === 'summaries')) return;
  await db.transaction().execute((transaction) => moveSummaries(transaction, true));
}
