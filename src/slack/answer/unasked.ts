import { createHash } from 'node:crypto';
import type { Chain } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { dayOf } from '../../model/budget.ts';
import { PASSING } from '../../model/model.ts';
import type { Run } from '../../queue/run.ts';
import { digestOf } from '../../sources/digest.ts';
import type { Source } from '../../sources/source.ts';
import type { Heading, Job } from '../../store/job.ts';
import type { Marks } from '../../store/marks.ts';
import { sourceMessageOf } from '../../store/rows.ts';
import { quotedMessages } from '../../store/summaries.ts';
import type { Bot } from '../bot.ts';
import { enqueue } from '../jobs.ts';

/** In words. Anything shorter is read as fast as its card. */
const SHORTEST_UNASKED = 200;
const MAX_WATCH_RUNS = 4;
const TRACKING = /^(?:utm_\w+|fbclid|gclid|ref|source)$/;

function withoutTracking(link: string): string {
  const url = new URL(link);
  for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name);
  return url.host + url.pathname.replace(/\/$/, '') + url.search;
}

/** Notes that a channel has a card for a source, by its text and by its link. False if it had one this week. */
export async function markSource(
  marks: Marks,
  { id, ask }: Job,
  source: Source,
  { link }: Heading,
): Promise<boolean> {
  const ofLink = link ? [createHash('sha256').update(withoutTracking(link)).digest('base64url')] : [];
  for (const digest of [digestOf(source), ...ofLink])
    if (!(await marks.take(`source ${ask.channel} ${digest}`, id))) return false;
  return true;
}

/** Counts a card against its channel's day. The first that is too many has the bot say so. */
async function isWithinCap(
  { store, dispatcher, config }: Pick<Bot, 'store' | 'dispatcher' | 'config'>,
  { job }: Run,
): Promise<boolean> {
  const { channel } = job.ask;
  const day = dayOf(Date.now());
  const count = await store.watches.count(channel, day);
  if (count === undefined) return false;
  if (count <= config.watchLimit) return true;

  const watch = await store.watches.get(channel);
  const notice = { phrase: 'watchCapped', values: { limit: config.watchLimit }, isOpen: true } as const;
  await enqueue(
    { store, dispatcher },
    {
      key: `cap ${channel} ${day}`,
      kind: 'notice',
      user: watch?.user ?? job.user,
      locale: job.locale,
      ask: { via: 'watch', channel, options: {}, notice },
      input: [],
    },
  );
  return false;
}

/** Whether a source that was shared in a watched channel gets a card. */
export async function deservesCard(
  bot: Pick<Bot, 'store' | 'dispatcher' | 'config'>,
  run: Run,
  source: Source,
  heading: Heading,
): Promise<boolean> {
  // An earlier run decided so, and was counted.
  if (run.job.heading) return true;
  const isPicture = source.recognized && !source.passages.some(({ place }) => place);
  if (isPicture || source.words < SHORTEST_UNASKED) return false;
  return (await markSource(bot.store.marks, run.job, source, heading)) && isWithinCap(bot, run);
}

/** Erases a job, and ends its run, if its stored chain comes from a message that has been deleted meanwhile. */
export async function stopIfSourceDeleted(
  { store }: Pick<Bot, 'store'>,
  { job, save }: Run,
  chain: Chain,
): Promise<void> {
  // A thread whose first message is gone can still be asked for.
  const source = job.heading?.subject?.kind !== 'conversation' && sourceMessageOf(job.ask);
  if (!(await store.marks.isAnyDeleted([...(source ? [source] : []), ...quotedMessages(chain)]))) return;
  await store.jobs.erase(job);
  // Erasing took the lease, so this throws.
  await save({});
}

/** Nobody is offered Retry for a watched post, so after a passing fault of the model's it is left for a later run. */
export async function retryWatchedPost({ job, save }: Run): Promise<void> {
  const { ask, failure, attempts } = job;
  if (ask.via !== 'watch' || !failure || !PASSING.has(failure.code) || attempts >= MAX_WATCH_RUNS) return;
  await save({ failure: null });
  throw new Failure(failure.code, failure.values);
}
