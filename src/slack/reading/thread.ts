import { Failure } from '../../failure.ts';
import type { Job } from '../../queue/job.ts';
import type { Bot } from '../bot.ts';
import { hasFewWords } from '../input/few-words.ts';
import { parseMarkup, type Segment, toPlainText } from '../input/markup.ts';
import type { SlackMessage } from '../input/message.ts';
import { textOf } from '../input/subjects.ts';
import { messagesIn } from './history.ts';

const MAX_THREAD_MESSAGES = 10_000;

const mentioned = (segments: Segment[]): string[] =>
  segments.flatMap((segment) => (segment.kind === 'user' ? [segment.id] : []));

/** A message's text, with people's names for their ids. */
export async function withNames({ people }: Bot, markup: string): Promise<string> {
  const segments = parseMarkup(markup);
  const names = await people.names(mentioned(segments));
  return toPlainText(segments, (user) => names.get(user));
}

/** One message of the request's own conversation. */
export async function findMessage(
  { outbox }: Bot,
  { request, signal }: Job,
  ts: string,
  threadTs = ts,
): Promise<SlackMessage> {
  const range = { channel: request.ask.channel, threadTs, oldest: ts, latest: ts };
  for await (const message of messagesIn(outbox, range, signal)) if (message.ts === ts) return message;
  throw new Failure('message_gone');
}

/** A thread as “Name: text” paragraphs, without the bot's cards and the messages that asked for them. */
export async function readConversation(
  bot: Bot,
  { request, signal }: Job,
  threadTs: string,
): Promise<string> {
  const { identity, outbox, people } = bot;
  const said: { message: SlackMessage; segments: Segment[] }[] = [];
  for await (const message of messagesIn(outbox, { channel: request.ask.channel, threadTs }, signal)) {
    const text = textOf(message);
    const asks =
      message.ts === request.ask.messageTs || (text.includes(`<@${identity.user}`) && hasFewWords(text));
    if (asks || message.bot_id === identity.bot || message.subtype === 'tombstone' || text === '') continue;
    if (said.push({ message, segments: parseMarkup(text) }) > MAX_THREAD_MESSAGES) {
      throw new Failure('thread_too_long', { limit: MAX_THREAD_MESSAGES });
    }
  }
  if (said.length === 0) throw new Failure('too_short');

  const names = await people.names(
    said.flatMap(({ message, segments }) => [message.user ?? [], mentioned(segments)].flat()),
  );
  return said
    .map(({ message, segments }) => {
      const name =
        message.username ?? names.get(message.user ?? '') ?? message.bot_profile?.name ?? 'Someone';
      return `${name}: ${toPlainText(segments, (user) => names.get(user))}`;
    })
    .join('\n\n');
}
