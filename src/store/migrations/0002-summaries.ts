import { type Kysely, sql } from 'kysely';
import { applyOnce, deleteWithJob } from './steps.ts';

export const up = (db: Kysely<unknown>): Promise<void> =>
  applyOnce(db, 'summaries', [
    sql`create table summaries (
      job_id text primary key, workspace text not null, chain_id text not null, cache_key text, chain text not null)`,
    sql`insert into summaries (job_id, workspace, chain_id, cache_key, chain)
      select id, workspace, coalesce(chain_id, id), cache_key, chain from requests where chain is not null`,
    sql`create index summaries_by_cache_key on summaries (workspace, cache_key)`,
    sql`create index summaries_by_chain on summaries (workspace, chain_id)`,
    deleteWithJob(db, 'summaries'),
    sql`drop index requests_by_cache_key`,
    sql`drop index requests_by_chain`,
    sql`alter table requests drop column chain`,
    sql`alter table requests drop column chain_id`,
    sql`alter table requests drop column cache_key`,
    sql`alter table requests add column kind text not null default 'summary'`,
    sql`alter table requests add column clicked_step integer`,
  ]);
