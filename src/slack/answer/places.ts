import type { Job } from '../../queue/job.ts';
import type { Posted } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { isRefusal, Refused } from '../outbox/errors.ts';
import type { Message } from '../views/blocks.ts';
import { parentView } from '../views/heading.ts';
import { postOnce } from './post-once.ts';

type Place = { channel: string; threadTs?: string };

export async function directMessages({ outbox }: Bot, { request }: Job, signal: AbortSignal): Promise<Place> {
  const { channel } = await outbox.call('conversations.open', { users: request.user }, { signal });
  if (!channel?.id) throw new Refused('channel_not_found');
  return { channel: channel.id };
}

/** Where the card belongs. For a command this posts the parent, since a command has no message of its own. */
export async function homeOfCard(bot: Bot, job: Job, signal: AbortSignal): Promise<Place> {
  const { request } = job;
  const { channel, threadTs, via, options } = request.ask;
  if (options.private) return directMessages(bot, job, signal);
  if (via !== 'command') return { channel, threadTs };
  if (!request.places.parent && request.heading) {
    await postOnce(bot, job, { role: 'parent', channel, view: parentView(request, request.heading) }, signal);
  }
  return { channel, threadTs: request.places.parent?.ts };
}

/** Edits the card, unless its requester has since changed it with a click. */
export function editCard(
  { outbox, store }: Bot,
  { request }: Job,
  card: Posted,
  view: Message,
  signal: AbortSignal,
): Promise<void> {
  const superseded = async (): Promise<boolean> => {
    const current = await store.requests.get(request.id);
    return current?.retries !== request.retries || current.clickedAt > 0;
  };
  return outbox.edit(card, view, { signal, superseded });
}

/** Makes the card show `view`: by editing it if it exists, else by posting it at `place`. */
export async function putCard(
  bot: Bot,
  job: Job,
  place: () => Promise<Place>,
  view: Message,
  signal: AbortSignal,
): Promise<void> {
  const { request } = job;
  if (!request.places.card && (await postOnce(bot, job, { role: 'card', ...(await place()), view }, signal)))
    return;
  if (request.places.card) await editCard(bot, job, request.places.card, view, signal);
}

export async function removeMessages({ outbox }: Bot, { request, signal }: Job): Promise<void> {
  for (const posted of [request.places.card, request.places.parent]) {
    if (!posted) continue;
    await outbox.call('chat.delete', posted, { signal }).catch((error) => {
      if (!isRefusal(error, 'message_not_found', 'channel_not_found', 'cant_delete_message')) throw error;
    });
  }
}
