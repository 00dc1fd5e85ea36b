import type { Database } from './tables.ts';

/** How far each person has been caught up in each channel. It is kept apart from jobs, which can be deleted. */
export interface CaughtUp {
  get(user: string, channel: string): Promise<number | undefined>;
  /** Never moves it back. */
  advance(user: string, channel: string, to: number): Promise<void>;
}

export function createCaughtUp(db: Database, workspace: string): CaughtUp {
  return {
    async get(user, channel) {
      const row = await db
        .selectFrom('caught_up')
        .select('up_to')
        .where('workspace', '=', workspace)
        .where('user_id', '=', user)
        .where('channel', '=', channel)
        .executeTakeFirst();
      return row?.up_to;
    },

    async advance(user, channel, to) {
      await db
        .insertInto('caught_up')
        .values({ workspace, user_id: user, channel, up_to: to })
        .onConflict((conflict) =>
          conflict
            .columns(['workspace', 'user_id', 'channel'])
            .doUpdateSet({ up_to: to })
            .where('caught_up.up_to', '<', to),
        )
        .execute();
    },
  };
}
