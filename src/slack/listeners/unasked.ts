import type { App } from '@slack/bolt';
import { z } from 'zod';
import { messageKey } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { messageSchema } from '../input/message.ts';
import { sharesIn } from '../input/shares.ts';
import { deleteCard, enqueue } from '../jobs.ts';

const eventSchema = z.object({
  type: z.string(),
  subtype: z.string().optional(),
  channel: z.string().catch(''),
  channel_type: z.string().optional(),
  reaction: z.string().optional(),
  item: z.object({ channel: z.string().optional() }).optional(),
  deleted_ts: z.string().optional(),
  message: z.object({ ts: z.string(), subtype: z.string().optional() }).optional().catch(undefined),
});

type Event = z.infer<typeof eventSchema>;

/** A deleted message that has replies, as any with a card has, stays behind as a tombstone. */
const deletedIn = ({ deleted_ts, message }: Event): string | undefined =>
  deleted_ts ?? (message?.subtype === 'tombstone' ? message.ts : undefined);

/** Whether an event is none of the bot's business, as most are. Such a one is neither stored nor logged. */
export function isIgnored(
  { config, watchList }: Pick<Bot, 'config' | 'watchList'>,
  payload: unknown,
): boolean {
  const event = eventSchema.safeParse(payload).data;
  const isDenied = config.denyChannels.includes(event?.item?.channel ?? event?.channel ?? '');
  if (event?.type === 'reaction_added') return isDenied || event.reaction?.split('::')[0] !== config.reaction;
  if (event?.type !== 'message' || event.channel_type === 'im') return false;
  return !deletedIn(event) && (isDenied || !watchList.get(event.channel));
}

async function onShare(
  { slack, store, dispatcher, watchList }: Bot,
  channel: string,
  event: unknown,
): Promise<void> {
  const watch = watchList.get(channel);
  const message = messageSchema.safeParse(event).data;
  if (!watch || !message || dispatcher.isFull()) return;
  const { ts, thread_ts, user, bot_id, user_team, team } = message;
  const byBot = !user || (Boolean(bot_id) && (await slack.people.isBot(user)));
  const input = sharesIn(message, slack.identity, byBot);
  if (input.length === 0) return;
  await enqueue(
    { store, dispatcher },
    {
      // The key of a mention in this message too, so that adding one in an edit brings no second card.
      key: `message ${channel} ${ts}`,
      kind: 'summary',
      // A feed can't press Delete, so its cards belong to whoever turned watching on.
      user: byBot || !user ? watch.user : user,
      locale: watch.locale,
      ask: {
        via: 'watch',
        channel,
        threadTs: thread_ts ?? ts,
        messageTs: ts,
        sourceTs: ts,
        userTeam: byBot ? undefined : (user_team ?? team),
        byBot,
        options: watch.options,
      },
      input,
    },
  );
}

async function onDeletion({ store, dispatcher }: Bot, channel: string, ts: string): Promise<void> {
  const message = messageKey(channel, ts);
  // Noted first, and a job looks for the note after it stores a summary, so one of the two always sees the other.
  await store.marks.noteDeleted(message);
  for (const job of await store.jobs.madeFrom(message)) await deleteCard({ store, dispatcher }, job);
}

/** Reactions, posts in watched channels, and deletions. Each is stored before Slack gets an acknowledgement. */
export function registerUnasked(app: App, bot: Bot): void {
  app.event('reaction_added', async ({ event: { user, item, item_user } }) => {
    if (item.type !== 'message' || item_user === bot.slack.identity.user) return;
    if (bot.dispatcher.isFull()) return;
    const { channel, ts } = item;
    await enqueue(bot, {
      // One job a person, so that someone else's reaction can succeed where this one fails.
      key: `reaction ${channel} ${ts} ${user}`,
      kind: 'summary',
      user,
      ask: { via: 'reaction', channel, threadTs: ts, messageTs: ts, sourceTs: ts, options: {} },
      input: [{ kind: 'offer', ts }],
    });
  });

  app.event('message', async ({ event: payload }) => {
    const event = eventSchema.parse(payload);
    const deleted = deletedIn(event);
    await (deleted ? onDeletion(bot, event.channel, deleted) : onShare(bot, event.channel, payload));
  });
}
