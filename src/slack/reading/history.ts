import { Failure } from '../../failure.ts';
import { messageSchema, type SlackMessage } from '../input/message.ts';
import type { Permalink } from '../input/permalink.ts';
import { isRefusal } from '../outbox/errors.ts';
import type { Outbox } from '../outbox/outbox.ts';

export interface Range {
  channel: string;
  /** A thread to read instead of the conversation itself. */
  threadTs?: string;
  oldest?: string;
  latest?: string;
}

/** Every message in a range, page by page. A thread comes oldest first, and a conversation newest first. */
export async function* messagesIn(
  outbox: Outbox,
  { threadTs, ...range }: Range,
  signal: AbortSignal,
): AsyncGenerator<SlackMessage> {
  let cursor: string | undefined;
  do {
    const args = { ...range, cursor, limit: 500, inclusive: true, include_all_metadata: true };
    const page = threadTs
      ? await outbox.call('conversations.replies', { ...args, ts: threadTs }, { signal })
      : await outbox.call('conversations.history', args, { signal });
    // Each page of a thread starts with its first message again.
    yield* messageSchema
      .array()
      .parse(page.messages ?? [])
      .filter(({ ts }) => !cursor || ts !== threadTs);
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}

export async function findMessage(
  outbox: Outbox,
  { channel, ts, threadTs = ts }: Permalink,
  signal: AbortSignal,
): Promise<SlackMessage> {
  for await (const message of messagesIn(outbox, { channel, threadTs, oldest: ts, latest: ts }, signal))
    if (message.ts === ts) return message;
  throw new Failure('message_gone');
}

/** Throws unless a person is in a conversation now. Nothing is remembered, since they may leave at any time. */
export async function checkMember(
  outbox: Outbox,
  channel: string,
  user: string,
  signal: AbortSignal,
): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await outbox.call('conversations.members', { channel, cursor, limit: 1000 }, { signal });
    if (page.members?.includes(user)) return;
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
  throw new Failure('not_member');
}

/** Words Slack's refusal to show something. Any other error is returned as it is. */
export function explainRefusal(error: unknown): unknown {
  if (isRefusal(error, 'missing_scope') && error.needed)
    return new Failure('missing_scope', { scope: error.needed });
  if (isRefusal(error, 'thread_not_found', 'message_not_found', 'file_deleted'))
    return new Failure('message_gone');
  if (isRefusal(error, 'channel_denied')) return new Failure('channel_denied');
  if (isRefusal(error, 'file_not_found', 'not_visible')) return new Failure('file_not_visible');
  return isRefusal(error, 'not_in_channel', 'channel_not_found', 'no_permission', 'access_denied')
    ? new Failure('not_invited')
    : error;
}
