import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export interface ScratchDatabase {
  settings: { COD_DATA_DIR: string; DATABASE_URL?: string };
  drop(): Promise<void>;
}

async function execute(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty database: a new one on the PostgreSQL server at `serverUrl`, or else SQLite in a new folder. */
export async function scratchDatabase(serverUrl = process.env.POSTGRES_UNDER_TEST): Promise<ScratchDatabase> {
  const COD_DATA_DIR = mkdtempSync(join(tmpdir(), 'cod-'));
  const name = `cod_${randomBytes(6).toString('hex')}`;
  if (serverUrl) await execute(serverUrl, `create database ${name}`);
  return {
    settings: {
      COD_DATA_DIR,
      DATABASE_URL: serverUrl && Object.assign(new URL(serverUrl), { pathname: name }).href,
    },
    async drop() {
      rmSync(COD_DATA_DIR, { recursive: true, force: true });
      if (serverUrl) await execute(serverUrl, `drop database ${name} with (force)`);
    },
  };
}
