import type { Request } from '../store/request.ts';
import type { Bot } from './bot.ts';
import { INERT } from './outbox/outbox.ts';
import type { Message } from './views/blocks.ts';

/** Shows a message to the requester alone, where they asked. */
export async function whisper(
  { outbox }: Bot,
  { user, ask, responseUrl }: Pick<Request, 'user' | 'ask' | 'responseUrl'>,
  view: Message,
  signal?: AbortSignal,
): Promise<void> {
  if (responseUrl) {
    return outbox.respond(
      responseUrl,
      { ...view, response_type: 'ephemeral', replace_original: false },
      { signal },
    );
  }
  // In a thread that has no replies yet, an ephemeral message would never be seen.
  const thread_ts = ask.threadTs === ask.messageTs ? undefined : ask.threadTs;
  await outbox.call(
    'chat.postEphemeral',
    { ...view, parse: INERT.parse, channel: ask.channel, user, thread_ts },
    { signal },
  );
}
