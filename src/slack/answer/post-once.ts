import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../queue/job.ts';
import { type Posted, postedSchema } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { isBadToken, Refused, Unsure } from '../outbox/errors.ts';
import { INERT } from '../outbox/outbox.ts';
import { messagesIn } from '../reading/history.ts';
import type { Message } from '../views/blocks.ts';

export interface Post {
  role: 'parent' | 'card';
  channel: string;
  threadTs?: string;
  view: Message;
}

/** Time for a post that Slack accepted to show up in the history. */
const SETTLE_MS = 1000;
/** Allows for our clock being ahead of Slack's. */
const CLOCK_MARGIN_MS = 5 * 60_000;
const MAX_TRIES = 5;

async function lookFor(
  bot: Bot,
  job: Job,
  { role, channel, threadTs }: Post,
  signal: AbortSignal,
): Promise<Posted | undefined> {
  const { id, askedAt } = job.request;
  await sleep(SETTLE_MS, undefined, { signal });
  const oldest = ((askedAt - CLOCK_MARGIN_MS) / 1000).toFixed(6);
  try {
    for await (const { ts, bot_id, metadata } of messagesIn(
      bot.outbox,
      { channel, threadTs, oldest },
      signal,
    )) {
      const mark = metadata?.event_payload;
      if (bot_id === bot.identity.bot && mark?.request_id === id && mark.role === role)
        return { channel, ts };
    }
  } catch (error) {
    if (!(error instanceof Refused) || isBadToken(error)) throw error;
    job.log.warn({ role }, 'cannot look for an earlier post; posting again');
  }
  return undefined;
}

/**
 * Posts a message exactly once, though Slack has no idempotency key: the attempt is stored first, the post
 * carries the request's id, and an attempt with no known outcome is looked for before it is repeated.
 * Returns false when an earlier attempt was found, whose content may be out of date.
 */
export async function postOnce(bot: Bot, job: Job, post: Post, signal: AbortSignal): Promise<boolean> {
  const { role, channel, threadTs, view } = post;
  const { request } = job;
  const record = (posted?: Posted): Promise<void> =>
    job.save({ places: { ...request.places, [role]: posted, unsure: undefined } });
  const metadata = { event_type: 'cod_summary', event_payload: { request_id: request.id, role } };

  for (let tries = 1; ; tries++) {
    const { unsure } = request.places;
    const found =
      unsure?.role === role && unsure.channel === channel && (await lookFor(bot, job, post, signal));
    if (found) return record(found).then(() => false);

    await job.save({ places: { ...request.places, unsure: { role, channel } } });
    try {
      const args = { ...view, ...INERT, channel, thread_ts: threadTs, metadata };
      await record(
        postedSchema.parse(await bot.outbox.call('chat.postMessage', args, { signal, once: true })),
      );
      return true;
    } catch (error) {
      // A post that was refused, or given up while it waited its turn, certainly didn't arrive.
      if (error instanceof Refused || error === signal.reason) await record();
      if (!(error instanceof Unsure) || tries === MAX_TRIES) throw error;
    }
  }
}
