import { isBadToken, Refused } from '../outbox/errors.ts';
import { INERT, type Outbox } from '../outbox/outbox.ts';
import type { View } from '../views/blocks.ts';

export interface Recipient {
  user: string;
  channel: string;
  /** Only a thread that has replies: in any other, an ephemeral message is never seen. */
  threadTs?: string;
  responseUrl: string | null;
}

/**
 * Shows a message to one person. A response URL works where the bot isn't a member, but Slack may ignore its
 * thread, so in a thread it is the second choice.
 */
export async function postEphemeral(
  outbox: Outbox,
  { user, channel, threadTs, responseUrl }: Recipient,
  view: View,
  signal?: AbortSignal,
): Promise<void> {
  if (threadTs || !responseUrl) {
    const args = { ...view, parse: INERT.parse, channel, user, thread_ts: threadTs };
    try {
      await outbox.call('chat.postEphemeral', args, { signal });
      return;
    } catch (error) {
      if (!responseUrl || !(error instanceof Refused) || isBadToken(error)) throw error;
    }
  }
  const response = {
    ...view,
    response_type: 'ephemeral',
    replace_original: false,
    thread_ts: threadTs,
  } as const;
  await outbox.respond(responseUrl, response, signal);
}
