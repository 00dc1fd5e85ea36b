import { Failure } from '../../failure.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { type Ask, isAskedOpenly } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import type { Intent } from '../input/intent.ts';
import type { Message } from '../views/blocks.ts';
import { helpView } from '../views/help.ts';
import { noticeView, refusalView } from '../views/notices.ts';
import { whisper } from '../whisper.ts';

export interface Arrival {
  /** The same for every delivery of one request. */
  key: string;
  user: string;
  place: Omit<Ask, 'options'>;
  responseUrl: string | null;
}

export type Reply = (locale: Locale) => Message;

const MAX_BACKLOG = 1000;

/** Stores a request and queues it. Returns what to tell the person at once: nothing, for a repeated delivery. */
export async function receive(
  bot: Bot,
  { key, user, place, responseUrl }: Arrival,
  asked: Intent,
): Promise<Reply | undefined> {
  if (asked.kind === 'nothing') return undefined;
  const { dispatcher, store, metrics, log } = bot;
  const full = asked.kind === 'summarize' && dispatcher.backlog() >= MAX_BACKLOG;
  const intent: Intent = full ? { kind: 'refuse', failure: new Failure('queue_full') } : asked;
  const { subjects: input = null, options = {} } = intent.kind === 'summarize' ? intent : {};

  const ask = { ...place, options };
  const id = await store.requests.add({ key, user, ask, input, responseUrl });
  if (!id) return undefined;
  log.info({ request: id, via: place.via, intent: intent.kind }, 'received');
  if (intent.kind === 'help') return helpView;
  if (intent.kind === 'refuse') {
    metrics.failures.inc({ code: intent.failure.code });
    return (locale) => refusalView(intent.failure, locale);
  }
  dispatcher.submit(id);
  // A mention is answered by its card, but a command or a shortcut leaves no other trace.
  if (isAskedOpenly(ask)) return undefined;
  return (locale) => noticeView(locale, options.private ? 'acknowledgedPrivately' : 'acknowledged');
}

/** Replies privately once the person's locale is known, without holding up the acknowledgement. */
export function replyLater(bot: Bot, { user, place, responseUrl }: Arrival, reply: Reply | undefined): void {
  if (!reply) return;
  const to = { user, ask: { ...place, options: {} }, responseUrl };
  bot.later(bot.people.locale(user).then((locale) => whisper(bot, to, reply(locale))));
}
