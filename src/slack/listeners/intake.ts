import { Failure } from '../../failure.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { type Ask, isAskedOpenly, threadAskedIn } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { postEphemeral } from '../delivery/ephemeral.ts';
import type { Intent } from '../input/intent.ts';
import type { Message } from '../views/blocks.ts';
import { helpView } from '../views/help.ts';
import { noticeView, refusalView } from '../views/notices.ts';

export interface Arrival {
  /** The same for every delivery of one request. */
  key: string;
  user: string;
  origin: Pick<Ask, 'via' | 'channel' | 'threadTs' | 'messageTs' | 'userTeam'>;
  responseUrl: string | null;
}

export type Reply = (locale: Locale) => Message;

export const MAX_BACKLOG = 1000;
/** So that one person can't fill the queue and have everyone else refused. */
const MAX_OWN_BACKLOG = 250;

/** Stores a job and queues it. Returns what to tell the person at once: nothing, for a repeated delivery. */
export async function receive(
  { config, dispatcher, store, metrics, log }: Bot,
  { key, user, origin, responseUrl }: Arrival,
  meant: Intent,
): Promise<Reply | undefined> {
  if (meant.kind === 'nothing') return undefined;
  const isDenied = config.denyChannels.includes(origin.channel);
  const isFull = dispatcher.backlog() >= MAX_BACKLOG || dispatcher.backlogOf(user) >= MAX_OWN_BACKLOG;
  const refusal = isDenied ? 'channel_denied' : isFull && 'queue_full';
  const intent: Intent =
    meant.kind === 'job' && refusal ? { kind: 'refuse', failure: new Failure(refusal) } : meant;
  const { job: kind = 'summary', subjects: input = null, asked } = intent.kind === 'job' ? intent : {};

  const ask = { ...origin, options: {}, ...asked };
  const id = await store.jobs.add({ key, kind, user, ask, input, responseUrl });
  if (!id) return undefined;
  log.info({ request: id, via: origin.via, intent: intent.kind }, 'received');
  if (intent.kind === 'help') return (locale) => helpView(locale, config.reaction);
  if (intent.kind === 'refuse') {
    metrics.failures.inc({ code: intent.failure.code });
    return (locale) => refusalView(intent.failure, locale);
  }
  dispatcher.submit(id);
  // A mention is answered by its card, but a command or a shortcut leaves no other trace.
  if (isAskedOpenly(ask) || kind === 'setting') return undefined;
  return (locale) => noticeView(locale, ask.options.private ? 'acknowledgedPrivately' : 'acknowledged');
}

/** Replies privately once the person's locale is known, without holding up the acknowledgement. */
export function replyLater(
  { slack, later }: Bot,
  { user, origin, responseUrl }: Arrival,
  reply: Reply | undefined,
): void {
  if (!reply) return;
  const to = { user, channel: origin.channel, threadTs: threadAskedIn(origin), responseUrl };
  later(slack.people.locale(user).then((locale) => postEphemeral(slack.outbox, to, reply(locale))));
}
