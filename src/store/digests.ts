import type { Selectable } from 'kysely';
import { type Options, optionsSchema } from '../options.ts';
import { type Schedule, scheduleSchema } from '../schedule.ts';
import type { Database, DigestsTable } from './tables.ts';

/** A catch-up that one person gets on one channel, on a schedule. */
export interface Digest {
  user: string;
  channel: string;
  schedule: Schedule;
  /** The person's, when it was last looked up. */
  timeZone: string;
  options: Options;
  /** The next one starts here, or where the person's last catch-up ended if that is later. */
  since: number;
  dueAt: number;
}

export interface Digests {
  of(user: string): Promise<Digest[]>;
  due(now: number): Promise<Digest[]>;
  set(digest: Digest): Promise<void>;
  /** Moves a digest on, unless it has been changed, stopped or moved on since it was read. */
  advance(digest: Digest, next: Pick<Digest, 'since' | 'dueAt' | 'timeZone'>): Promise<void>;
  /** Stops one, or all of a person's. Returns how many there were. */
  remove(user: string, channel?: string): Promise<number>;
}

function toDigest(row: Selectable<DigestsTable>): Digest {
  return {
    user: row.user_id,
    channel: row.channel,
    schedule: scheduleSchema.parse(JSON.parse(row.schedule)),
    timeZone: row.time_zone,
    options: optionsSchema.parse(JSON.parse(row.options)),
    since: row.since,
    dueAt: row.due_at,
  };
}

export function createDigests(db: Database, workspace: string): Digests {
  const all = db.selectFrom('digests').selectAll().where('workspace', '=', workspace).orderBy('due_at');
  return {
    of: async (user) => (await all.where('user_id', '=', user).execute()).map(toDigest),
    due: async (now) => (await all.where('due_at', '<=', now).execute()).map(toDigest),

    async set({ user, channel, schedule, timeZone, options, since, dueAt }) {
      const columns = {
        schedule: JSON.stringify(schedule),
        time_zone: timeZone,
        options: JSON.stringify(options),
        since,
        due_at: dueAt,
      };
      await db
        .insertInto('digests')
        .values({ workspace, user_id: user, channel, ...columns })
        .onConflict((conflict) => conflict.columns(['workspace', 'user_id', 'channel']).doUpdateSet(columns))
        .execute();
    },

    async advance({ user, channel, dueAt }, next) {
      await db
        .updateTable('digests')
        .set({ since: next.since, due_at: next.dueAt, time_zone: next.timeZone })
        .where((eb) => eb.and({ workspace, user_id: user, channel, due_at: dueAt }))
        .execute();
    },

    async remove(user, channel) {
      const removal = db.deleteFrom('digests').where((eb) => eb.and({ workspace, user_id: user, channel }));
      return Number((await removal.executeTakeFirstOrThrow()).numDeletedRows);
    },
  };
}
