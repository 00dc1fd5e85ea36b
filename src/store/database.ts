import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Dialect,
  Kysely,
  Migrator,
  PostgresDialect,
  SqliteDialect,
  type SqliteStatement,
  sql,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import { Failure } from '../failure.ts';
import * as initial from './migrations/0001-initial.ts';
import * as summaries from './migrations/0002-summaries.ts';
import * as caughtUp from './migrations/0003-caught-up.ts';
import * as unasked from './migrations/0004-unasked.ts';
import * as spending from './migrations/0005-spending.ts';
import * as sourceMessages from './migrations/0006-source-messages.ts';
import { isSqlite } from './migrations/steps.ts';
import type { Database } from './tables.ts';

export interface DatabaseSettings {
  dataDir: string;
  databaseUrl?: string;
}

/** A released migration never changes: add another. */
const migrations = {
  '0001-initial': initial,
  '0002-summaries': summaries,
  '0003-caught-up': caughtUp,
  '0004-unasked': unasked,
  '0005-spending': spending,
  '0006-source-messages': sourceMessages,
};

/** SQLite's write-ahead log keeps every earlier state of a row, deleted text included, until it is emptied. */
const EMPTY_LOG = 'pragma wal_checkpoint(truncate)';

export async function emptyLog(db: Database): Promise<void> {
  if (isSqlite(db)) await sql.raw(EMPTY_LOG).execute(db);
}

export const sqlitePath = (dataDir: string): string => join(dataDir, 'cod.sqlite');

async function sqlite(dataDir: string): Promise<Dialect> {
  const { default: Sqlite } = await import('libsql');
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const file = new Sqlite(sqlitePath(dataDir));
  file.exec(
    'pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = normal; pragma secure_delete = on',
  );
  // A statement holds native memory that the garbage collector can't see, so each is prepared once.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (query) => file.prepare(query) as SqliteStatement,
  });
  return new SqliteDialect({
    database: {
      prepare: (query) => statements.memo(query),
      close() {
        file.exec(EMPTY_LOG);
        file.close();
      },
    },
  });
}

async function postgres(connectionString: string): Promise<Dialect> {
  const { Pool } = await import('pg');
  const pool = new Pool({ connectionString, connectionTimeoutMillis: 5000, query_timeout: 30_000, min: 10 });
  // Unheard, a lost connection would end the process. Its query fails, and the pool opens another.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new PostgresDialect({ pool });
}

/** Unless it is told the schema, Kysely takes a record of migrations in any other schema for this one's. */
async function ownSchema(db: Database): Promise<string | undefined> {
  const { rows } = await sql<{ name: string | null }>`select coalesce(
    (select nspname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
      where pg_class.oid = to_regclass('kysely_migration')),
    current_schema()) as name`.execute(db);
  return rows[0]?.name ?? undefined;
}

/** PostgreSQL's codes for a missing privilege, and for having no schema to create in. */
const FORBIDDEN = ['42501', '3F000'];

/** Opens PostgreSQL if there is a URL, else SQLite, and brings the schema up to date. */
export async function openDatabase({ dataDir, databaseUrl }: DatabaseSettings): Promise<Database> {
  let db: Database | undefined;
  try {
    db = new Kysely({ dialect: await (databaseUrl ? postgres(databaseUrl) : sqlite(dataDir)) });
    const { error } = await new Migrator({
      db,
      migrationTableSchema: databaseUrl && (await ownSchema(db)),
      provider: { getMigrations: async () => migrations },
    }).migrateToLatest();
    if (error) throw error;
    return db;
  } catch (cause) {
    await db?.destroy();
    const { message, code } = cause as NodeJS.ErrnoException;
    const values = { name: databaseUrl ? 'DATABASE_URL' : 'COD_DATA_DIR', reason: message || String(code) };
    const isForbidden = FORBIDDEN.includes(String(code));
    throw new Failure(isForbidden ? 'database_forbidden' : 'database_unavailable', values, { cause });
  }
}
