import { type Kysely, sql } from 'kysely';
import { applyOnce, deleteWithJob } from './steps.ts';

export const up = (db: Kysely<unknown>): Promise<void> =>
  applyOnce(db, 'watches', [
    sql`create table watches (
      workspace text not null, channel text not null, user_id text not null, options text not null,
      locale text not null, day text not null default '', cards integer not null default 0,
      primary key (workspace, channel))`,
    sql`create table digests (
      workspace text not null, user_id text not null, channel text not null, schedule text not null,
      time_zone text not null, options text not null, since double precision not null, due_at double precision not null,
      primary key (workspace, user_id, channel))`,
    sql`create index digests_by_time on digests (workspace, due_at)`,
    sql`create table marks (
      workspace text not null, key text not null, job_id text not null, marked_at double precision not null,
      primary key (workspace, key))`,
    sql`create index marks_by_time on marks (marked_at)`,
    sql`create table quotations (
      job_id text not null, workspace text not null, message text not null, primary key (job_id, message))`,
    sql`create index quotations_by_message on quotations (workspace, message)`,
    deleteWithJob(db, 'quotations'),
    sql`alter table requests add column background integer not null default 0`,
    sql`alter table requests add column source_message text`,
    sql`create index requests_by_source on requests (workspace, source_message)`,
  ]);
