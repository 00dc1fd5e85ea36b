import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../../queue/run.ts';
import { type Posted, postedSchema } from '../../store/job.ts';
import { LEASE_MS } from '../../store/leases.ts';
import { markOf } from '../input/message.ts';
import { isBadToken, Refused, Unsure } from '../outbox/errors.ts';
import { INERT } from '../outbox/outbox.ts';
import { messagesIn } from '../reading/history.ts';
import type { Slack } from '../slack.ts';
import type { View } from '../views/blocks.ts';

interface NewPost {
  role: 'parent' | 'card';
  channel: string;
  threadTs?: string;
  view: View;
}

/** Time for a post that Slack accepted to show up in the history. */
const SETTLE_MS = 1000;
/** Allows for our clock being ahead of Slack's. */
const CLOCK_MARGIN_MS = 5 * 60_000;
const MAX_TRIES = 5;

interface Landing {
  posted: Posted;
  /** Whether a reply landed in the channel, as it does when its thread has been deleted. */
  isAstray: boolean;
}

/** A message that Slack refuses to delete, usually because it is gone already, is left at that. */
export async function deleteMessages(
  { outbox }: Slack,
  messages: (Posted | undefined)[],
  signal?: AbortSignal,
): Promise<void> {
  for (const posted of messages) {
    if (!posted) continue;
    await outbox.call('chat.delete', posted, { signal }).catch((error) => {
      if (!(error instanceof Refused) || isBadToken(error)) throw error;
    });
  }
}

async function lookFor(slack: Slack, run: Run, post: Omit<NewPost, 'view'>): Promise<Landing | undefined> {
  const { job, signal, log } = run;
  const { role, channel, threadTs } = post;
  await sleep(SETTLE_MS, undefined, { signal });
  const oldest = ((job.askedAt - CLOCK_MARGIN_MS) / 1000).toFixed(6);
  try {
    for await (const message of messagesIn(slack.outbox, { channel, threadTs, oldest }, signal)) {
      const mark = markOf(message, slack.identity.bot);
      if (mark?.jobId === job.id && mark.role === role)
        return { posted: { channel, ts: message.ts }, isAstray: false };
    }
  } catch (error) {
    if (!(error instanceof Refused) || isBadToken(error)) throw error;
    if (threadTs && error.code === 'thread_not_found') {
      const found = await lookFor(slack, run, { role, channel });
      return found && { ...found, isAstray: true };
    }
    log.warn({ role }, 'cannot look for an earlier post; posting again');
  }
  return undefined;
}

/** The post that a job was making when it was stopped, if that arrives. */
export async function findUnsure(slack: Slack, run: Run): Promise<Posted | undefined> {
  const { places, ask } = run.job;
  if (!places.unsure) return undefined;
  const isReply = places.unsure.role === 'card' && places.unsure.channel === ask.channel;
  const post = { ...places.unsure, threadTs: isReply ? (places.parent?.ts ?? ask.threadTs) : undefined };
  const found = await lookFor(slack, run, post);
  if (found) return found.posted;
  // The run that was stopped may not have noticed yet, and its post may be waiting its turn or on its way.
  await sleep(LEASE_MS, undefined, { signal: run.signal });
  return (await lookFor(slack, run, post))?.posted;
}

/**
 * Posts a message exactly once, though Slack has no idempotency key: the attempt is stored first, the post
 * carries the job's id, and an attempt with no known outcome is looked for before it is repeated.
 * Returns false when an earlier attempt was found, whose content may be out of date.
 */
export async function postOnce(slack: Slack, run: Run, post: NewPost): Promise<boolean> {
  const { role, channel, threadTs, view } = post;
  const { job, save, signal } = run;
  const record = (posted?: Posted): Promise<void> =>
    save({ places: { ...job.places, [role]: posted, unsure: undefined } });
  const metadata = { event_type: 'cod_summary', event_payload: { request_id: job.id, role } };

  async function accept({ posted, isAstray }: Landing): Promise<void> {
    if (!isAstray) return record(posted);
    await deleteMessages(slack, [posted]);
    await record();
    throw new Refused('thread_not_found');
  }

  async function send(): Promise<Landing> {
    await save({ places: { ...job.places, unsure: { role, channel } } });
    try {
      const args = { ...view, ...INERT, channel, thread_ts: threadTs, metadata };
      const reply = await slack.outbox.call('chat.postMessage', args, { signal, once: true });
      const isAstray = Boolean(threadTs && reply.message && !reply.message.thread_ts);
      return { posted: postedSchema.parse(reply), isAstray };
    } catch (error) {
      // A post that was refused, or given up while it waited its turn, certainly didn't arrive.
      if (error instanceof Refused || error === signal.reason) await record();
      throw error;
    }
  }

  for (let tries = 1; ; tries++) {
    const { unsure } = job.places;
    const found = unsure?.role === role && unsure.channel === channel && (await lookFor(slack, run, post));
    try {
      await accept(found || (await send()));
      return !found;
    } catch (error) {
      if (!(error instanceof Unsure) || tries === MAX_TRIES) throw error;
    }
  }
}
