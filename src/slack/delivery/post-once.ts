import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../../queue/run.ts';
import { type Posted, postedSchema } from '../../store/job.ts';
import { isBadToken, Refused, Unsure } from '../outbox/errors.ts';
import { INERT } from '../outbox/outbox.ts';
import { messagesIn } from '../reading/history.ts';
import type { Slack } from '../slack.ts';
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
  { outbox, identity }: Slack,
  { job, signal, log }: Run,
  { role, channel, threadTs }: Omit<Post, 'view'>,
): Promise<Posted | undefined> {
  const { id, askedAt } = job;
  await sleep(SETTLE_MS, undefined, { signal });
  const oldest = ((askedAt - CLOCK_MARGIN_MS) / 1000).toFixed(6);
  try {
    for await (const { ts, bot_id, metadata } of messagesIn(outbox, { channel, threadTs, oldest }, signal)) {
      const mark = metadata?.event_payload;
      if (bot_id === identity.bot && mark?.request_id === id && mark.role === role) return { channel, ts };
    }
  } catch (error) {
    if (!(error instanceof Refused) || isBadToken(error)) throw error;
    log.warn({ role }, 'cannot look for an earlier post; posting again');
  }
  return undefined;
}

/** The post that a job was making when it was stopped, if that arrived. */
export async function findUnsure(slack: Slack, run: Run): Promise<Posted | undefined> {
  const { places, ask } = run.job;
  const isReply = places.unsure?.role === 'card' && places.unsure.channel === ask.channel;
  return (
    places.unsure &&
    lookFor(slack, run, {
      ...places.unsure,
      threadTs: isReply ? (places.parent?.ts ?? ask.threadTs) : undefined,
    })
  );
}

/**
 * Posts a message exactly once, though Slack has no idempotency key: the attempt is stored first, the post
 * carries the job's id, and an attempt with no known outcome is looked for before it is repeated.
 * Returns false when an earlier attempt was found, whose content may be out of date.
 */
export async function postOnce(slack: Slack, run: Run, post: Post): Promise<boolean> {
  const { role, channel, threadTs, view } = post;
  const { job, save, signal } = run;
  const record = (posted?: Posted): Promise<void> =>
    save({ places: { ...job.places, [role]: posted, unsure: undefined } });
  const metadata = { event_type: 'cod_summary', event_payload: { request_id: job.id, role } };

  for (let tries = 1; ; tries++) {
    const { unsure } = job.places;
    const found = unsure?.role === role && unsure.channel === channel && (await lookFor(slack, run, post));
    if (found) return record(found).then(() => false);

    await save({ places: { ...job.places, unsure: { role, channel } } });
    try {
      const args = { ...view, ...INERT, channel, thread_ts: threadTs, metadata };
      await record(
        postedSchema.parse(await slack.outbox.call('chat.postMessage', args, { signal, once: true })),
      );
      return true;
    } catch (error) {
      // A post that was refused, or given up while it waited its turn, certainly didn't arrive.
      if (error instanceof Refused || error === signal.reason) await record();
      if (!(error instanceof Unsure) || tries === MAX_TRIES) throw error;
    }
  }
}
