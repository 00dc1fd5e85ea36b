import { LRUCache } from 'lru-cache';
import { messageSchema, type SlackMessage } from '../input/message.ts';
import { Refused } from '../outbox/errors.ts';
import type { Outbox } from '../outbox/outbox.ts';

export interface Range {
  channel: string;
  /** A thread to read instead of the conversation itself. */
  threadTs?: string;
  oldest?: string;
  latest?: string;
}

/** Every message in a range, page by page. A thread comes oldest first. */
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

const CHECK_WAIT_MS = 500;

/** Whether a conversation can be read. When Slack doesn't say at once, the answer is no, and is not kept. */
export function createReadCheck(outbox: Outbox): (channel: string) => Promise<boolean> {
  const known = new LRUCache<string, boolean>({
    max: 10_000,
    ttl: 5 * 60_000,
    async fetchMethod(channel) {
      try {
        await outbox.call(
          'conversations.history',
          { channel, limit: 1 },
          { signal: AbortSignal.timeout(CHECK_WAIT_MS) },
        );
        return true;
      } catch (error) {
        return error instanceof Refused ? false : undefined;
      }
    },
  });
  return async (channel) => (await known.fetch(channel)) ?? false;
}
