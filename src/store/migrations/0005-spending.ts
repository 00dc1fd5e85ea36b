import { type Kysely, sql } from 'kysely';
import { applyOnce } from './steps.ts';

// Counts are `double precision`, since pg would return a sum of integers as a string.
export const up = (db: Kysely<unknown>): Promise<void> =>
  applyOnce(db, 'spending', [
    sql`create table spending (
      workspace text not null, day text not null, user_id text not null, channel text not null,
      requests double precision not null, input_tokens double precision not null, output_tokens double precision not null,
      primary key (workspace, day, user_id, channel))`,
    sql`alter table requests add column tokens double precision not null default 0`,
    sql`alter table requests add column kept integer not null default 0`,
    sql`create index requests_by_age on requests (kept, asked_at)`,
    sql`create index votes_by_step on votes (workspace, step)`,
  ]);
