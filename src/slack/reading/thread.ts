import { Failure } from '../../failure.ts';
import type { Extracted } from '../../sources/extracted.ts';
import type { Passage } from '../../sources/source.ts';
import type { Ask, Job } from '../../store/job.ts';
import { mapInTurns } from '../../workers/turns.ts';
import type { Identity } from '../identity.ts';
import { allTextOf, contentOf } from '../input/content.ts';
import type { SlackMessage } from '../input/message.ts';
import { permalinkTo } from '../input/permalink.ts';
import { givenIn } from '../input/subjects.ts';
import { idsIn, toPlainText } from '../markup.ts';
import type { Patience } from '../people.ts';
import type { Slack } from '../slack.ts';
import { messagesIn } from './history.ts';

const MAX_THREAD_MESSAGES = 10_000;

/** Other subtypes are notices, such as that someone joined. */
const SPOKEN = [undefined, 'bot_message', 'file_share', 'thread_broadcast', 'me_message'];

/** A message's words, less any that were said to the bot. */
function markupOf(message: SlackMessage, { user: botUser }: Identity): string {
  const text = allTextOf(contentOf(message));
  return idsIn(text, 'user').includes(botUser) ? givenIn(message, botUser) : text;
}

const filesOf = (message: SlackMessage): string[] =>
  contentOf(message).files.flatMap(({ name, title, mode }) =>
    mode === 'tombstone' ? [] : (name ?? title ?? 'file'),
  );

/** Whether a message is part of the conversation, as the bot's cards and the requests for them aren't. */
export function isTalk(message: SlackMessage, identity: Identity, { via, messageTs }: Ask): boolean {
  if (message.bot_id === identity.bot || !SPOKEN.includes(message.subtype)) return false;
  if (via === 'message' && message.ts === messageTs) return false;
  return markupOf(message, identity) !== '' || filesOf(message).length > 0;
}

/** A passage for each message, with its author, its link, and its time on the reader's clock. */
export async function toPassages(
  { people, identity }: Slack,
  channel: string,
  messages: SlackMessage[],
  reader: string,
  patience: Patience,
): Promise<Passage[]> {
  const markups = await mapInTurns(messages, (message) => markupOf(message, identity));
  const users = [
    ...messages.flatMap(({ user }) => user ?? []),
    ...markups.flatMap((markup) => idsIn(markup, 'user')),
  ];
  const [names, timeZone] = await Promise.all([people.names(users, patience), people.timeZone(reader)]);
  // Swedish dates are written as in ISO 8601.
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return mapInTurns(messages, (message, index) => {
    const { ts, thread_ts: threadTs, user = '', username, bot_profile } = message;
    const attached = filesOf(message).map((name) => `[📎 ${name}]`);
    return {
      text: [toPlainText(markups[index] ?? '', names), ...attached].join(' ').trim(),
      speaker: username ?? names.get(user) ?? bot_profile?.name ?? 'Someone',
      place: {
        message: permalinkTo(identity.url, { channel, ts, threadTs }),
        time: clock.format(Number(ts) * 1000),
      },
    };
  });
}

export async function readThread(
  slack: Slack,
  thread: { channel: string; threadTs: string },
  { user, ask }: Pick<Job, 'user' | 'ask'>,
  signal: AbortSignal,
): Promise<Extracted> {
  const talk: SlackMessage[] = [];
  for await (const message of messagesIn(slack.outbox, thread, signal)) {
    if (isTalk(message, slack.identity, ask) && talk.push(message) > MAX_THREAD_MESSAGES)
      throw new Failure('thread_too_long', { limit: MAX_THREAD_MESSAGES });
  }
  if (talk.length === 0) throw new Failure('too_short');
  const names = talk.flatMap(filesOf);
  return {
    kind: 'conversation',
    passages: await toPassages(slack, thread.channel, talk, user, { signal }),
    omitted: names.length > 0 ? [{ what: 'files', names }] : [],
  };
}
