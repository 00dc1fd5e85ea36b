import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../failure.ts';
import type { Run } from '../../queue/run.ts';
import { defaultPeriod } from '../../recap/period.ts';
import { describeSchedule, nextTime, type Schedule } from '../../schedule.ts';
import type { Notice } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { openChannel } from '../reading/channel.ts';
import { REFRESH_MS } from '../watch-list.ts';

const MAX_DIGESTS = 20;

async function watch(
  { slack, store, watchList, model, config }: Bot,
  { job, save, signal }: Run,
): Promise<Notice> {
  const { user, locale, ask } = job;
  const { channel, options } = ask;
  // Only channels' messages reach the bot, and a group DM has no name.
  if (channel.startsWith('D') || !(await openChannel(slack, channel, job, signal)))
    throw new Failure('bad_watch');
  if (options.language && !model) throw new Failure('cannot_translate');

  // Saved first, since a second run would find the channel watched already.
  const notice =
    ask.notice ??
    ((await store.watches.get(channel)) ? { phrase: 'watchChanged' } : { phrase: 'watching', isOpen: true });
  await save({ ask: { ...ask, notice } });
  await store.watches.set({ channel, user, locale, options });
  await watchList.refresh();
  // What is posted after the announcement must be seen by every replica.
  if (config.databaseUrl) await sleep(REFRESH_MS * 1.5, undefined, { signal });
  return notice;
}

async function unwatch({ store, watchList }: Bot, { job }: Run): Promise<Notice> {
  const wasWatched = await store.watches.remove(job.ask.channel);
  await watchList.refresh();
  return { phrase: wasWatched ? 'unwatched' : 'notWatched' };
}

async function addDigest(
  { slack, store }: Bot,
  { job, signal }: Run,
  channel: string,
  schedule: Schedule,
): Promise<Notice> {
  const { user, locale, ask } = job;
  if (channel.startsWith('D')) throw new Failure('which_channel');
  await openChannel(slack, channel, job, signal);
  const others = (await store.digests.of(user)).filter((digest) => digest.channel !== channel);
  if (others.length >= MAX_DIGESTS) throw new Failure('too_many_digests', { limit: MAX_DIGESTS });
  const timeZone = await slack.people.timeZone(user);
  const dueAt = await nextTime(schedule, timeZone, Date.now());
  await store.digests.set({
    user,
    channel,
    schedule,
    timeZone,
    options: ask.options,
    since: defaultPeriod(undefined, Date.now()).from,
    dueAt,
  });
  return {
    phrase: 'digestSet',
    channel,
    values: { when: describeSchedule(schedule, locale), zone: timeZone },
  };
}

async function change(bot: Bot, run: Run): Promise<Notice | undefined> {
  const { user, ask } = run.job;
  const { setting } = ask;
  switch (setting?.change) {
    case 'watch':
    case 'unwatch':
      if (!(await bot.slack.people.isFullMember(user))) throw new Failure('members_only');
      return setting.change === 'watch' ? watch(bot, run) : unwatch(bot, run);
    case 'digest':
      return addDigest(bot, run, setting.channel ?? ask.channel, setting.schedule);
    case 'stopDigest': {
      const count = await bot.store.digests.remove(user, setting.channel);
      return count > 0 ? { phrase: 'digestsStopped', values: { count } } : { phrase: 'noDigests' };
    }
    default:
      return undefined;
  }
}

/** Starts or stops a watch or a digest, and leaves the job with the notice that says so. */
export async function changeSetting(bot: Bot, run: Run): Promise<void> {
  const notice = await change(bot, run);
  await run.save({ ask: { ...run.job.ask, notice } });
}
