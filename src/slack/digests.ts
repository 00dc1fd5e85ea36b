import { defaultPeriod } from '../recap/period.ts';
import { nextTime } from '../schedule.ts';
import type { Bot } from './bot.ts';
import { enqueue } from './jobs.ts';

export const DIGEST_INTERVAL_MS = 5000;

/**
 * Queues a catch-up for each digest that is due. The job's key names the time, so replicas and crashes can't double
 * it. The next time is counted from now, so downtime leaves one digest, not one for each that was missed.
 */
export async function queueDueDigests({
  store,
  slack,
  dispatcher,
}: Pick<Bot, 'store' | 'slack' | 'dispatcher'>): Promise<void> {
  for (const digest of await store.digests.due(Date.now())) {
    const { user, channel, schedule, options, since, dueAt } = digest;
    const from = Math.max(since, (await store.caughtUp.get(user, channel)) ?? 0);
    const period = defaultPeriod(from, Date.now());
    const id = await enqueue(
      { store, dispatcher },
      {
        key: `digest ${user} ${channel} ${dueAt}`,
        kind: 'catchup',
        user,
        ask: { via: 'schedule', channel, options: { ...options, private: true } },
        input: [{ kind: 'channel', channel, period }],
      },
    );
    const timeZone = await slack.people.timeZone(user, digest.timeZone);
    await store.digests.advance(digest, {
      // A job that was queued earlier ends no sooner than it was due.
      since: id ? period.to : dueAt,
      timeZone,
      dueAt: await nextTime(schedule, timeZone, Date.now()),
    });
  }
}
