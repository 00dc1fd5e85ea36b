import type { Posted } from '../../store/job.ts';
import { isBadToken, Refused } from '../outbox/errors.ts';
import type { Slack } from '../slack.ts';

/** One that Slack refuses to delete, usually because it is gone already, is left at that. */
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
