import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table if not exists caught_up (
    workspace text not null, user_id text not null, channel text not null, up_to double precision not null,
    primary key (workspace, user_id, channel))`.execute(db);
}
