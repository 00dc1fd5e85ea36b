import type { Selectable } from 'kysely';
import { type Options, optionsSchema } from '../options.ts';
import { type Locale, toLocale } from '../phrases/phrase.ts';
import type { Database, WatchesTable } from './tables.ts';

/** A channel whose links and documents get cards unasked. */
export interface Watch {
  channel: string;
  /** Who turned it on, and in whose language its cards speak. */
  user: string;
  locale: Locale;
  options: Options;
}

export interface Watches {
  get(channel: string): Promise<Watch | undefined>;
  all(): Promise<Watch[]>;
  set(watch: Watch): Promise<void>;
  remove(channel: string): Promise<void>;
  /** Counts a card, and says how many that makes today. Nothing, if the channel is no longer watched. */
  count(channel: string, day: string): Promise<number | undefined>;
}

function toWatch({ channel, user_id, locale, options }: Selectable<WatchesTable>): Watch {
  return {
    channel,
    user: user_id,
    locale: toLocale(locale),
    options: optionsSchema.parse(JSON.parse(options)),
  };
}

export function createWatches(db: Database, workspace: string): Watches {
  const all = db.selectFrom('watches').selectAll().where('workspace', '=', workspace);
  return {
    async get(channel) {
      const row = await all.where('channel', '=', channel).executeTakeFirst();
      return row && toWatch(row);
    },
    all: async () => (await all.execute()).map(toWatch),

    async set({ channel, user, locale, options }) {
      const columns = { user_id: user, locale, options: JSON.stringify(options) };
      await db
        .insertInto('watches')
        .values({ workspace, channel, ...columns })
        .onConflict((conflict) => conflict.columns(['workspace', 'channel']).doUpdateSet(columns))
        .execute();
    },

    async remove(channel) {
      await db
        .deleteFrom('watches')
        .where((eb) => eb.and({ workspace, channel }))
        .execute();
    },

    async count(channel, day) {
      const row = await db
        .updateTable('watches')
        .set((eb) => ({
          day,
          cards: eb
            .case()
            .when('day', '=', day)
            .then(eb('cards', '+', 1))
            .else(1)
            .end(),
        }))
        .where('workspace', '=', workspace)
        .where('channel', '=', channel)
        .returning('cards')
        .executeTakeFirst();
      return row?.cards;
    },
  };
}
