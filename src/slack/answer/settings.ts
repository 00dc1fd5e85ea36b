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

/** Saves what to say before the change is made, since a run after a crash would find it made already. */
async function saveNoticeOnce({ job, save }: Run, notice: Notice): Promise<Notice> {
  const first = job.ask.notice ?? notice;
  await save({ ask: { ...job.ask, notice: first } });
  return first;
}

async function watch({ slack, store, watchList, model, config }: Bot, run: Run): Promise<Notice> {
  const { job, signal } = run;
  const { user, locale, ask } = job;
  const { channel, options } = ask;
  // Only channels' messages reach the bot, and a group DM has no name.
  if (channel.startsWith('D') || !(await openChannel(slack, channel, job, signal)))
    throw new Failure('bad_watch');
  if (options.language && !model) throw new Failure('cannot_translate');

  const wasWatched = await store.watches.get(channel);
  // Someone who didn't know that it was on mustn't wipe its options.
  if (wasWatched && Object.keys(options).length === 0)
    return saveNoticeOnce(run, { phrase: 'stillWatching' });
  const notice = await saveNoticeOnce(
    run,
    wasWatched ? { phrase: 'watchChanged' } : { phrase: 'watching', isOpen: true },
  );
  await store.watches.set({ channel, user, locale, options });
  await watchList.refresh();
  // What is posted after the announcement must be seen by every replica.
  if (config.databaseUrl) await sleep(REFRESH_MS * 1.5, undefined, { signal });
  return notice;
}

async function unwatch({ store, watchList }: Bot, run: Run): Promise<Notice> {
  const { channel } = run.job.ask;
  const notice = await saveNoticeOnce(run, {
    phrase: (await store.watches.get(channel)) ? 'unwatched' : 'notWatched',
  });
  await store.watches.remove(channel);
  await watchList.refresh();
  return notice;
}

async function stopDigests({ store }: Bot, run: Run, channel: string | undefined): Promise<Notice> {
  const { user } = run.job;
  const count = (await store.digests.of(user)).filter(
    (digest) => !channel || digest.channel === channel,
  ).length;
  const notice = await saveNoticeOnce(
    run,
    count > 0 ? { phrase: 'digestsStopped', values: { count } } : { phrase: 'noDigests' },
  );
  await store.digests.remove(user, channel);
  return notice;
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
    case 'stopDigest':
      return stopDigests(bot, run, setting.channel);
    default:
      return undefined;
  }
}

/** Starts or stops a watch or a digest, and leaves the job with the notice that says so. */
export async function changeSetting(bot: Bot, run: Run): Promise<void> {
  const notice = await change(bot, run);
  await run.save({ ask: { ...run.job.ask, notice } });
}
