import { type Kysely, sql } from 'kysely';

/**
 * Ties older cards to the messages that they came from, so that they go when those are deleted. Format 0001 shows
 * which message that is only for a mention or a DM that started its own thread. Safe to repeat after a crash.
 */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; ask: string }>`select id, ask from requests
    where source_message is null and ask like '%"messageTs"%'`.execute(db);
  for (const row of rows) {
    const ask = JSON.parse(row.ask);
    if (ask.via !== 'message' || ask.threadTs !== ask.messageTs) continue;
    await sql`update requests
      set ask = ${JSON.stringify({ ...ask, sourceTs: ask.messageTs })},
        source_message = ${`${ask.channel}/p${ask.messageTs.replace('.', '')}`}
      where id = ${row.id}`.execute(db);
  }
}
