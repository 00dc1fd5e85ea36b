import type { App } from '@slack/bolt';
import { z } from 'zod';
import { threadAskedIn } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { intentOf, intentOfShortcut } from '../input/intent.ts';
import { messageSchema } from '../input/message.ts';
import { type Arrival, receive, replyLater } from './intake.ts';

const eventSchema = messageSchema.extend({ channel: z.string() });

/** Other subtypes are edits, deletions and notices. */
const WRITTEN = [undefined, 'file_share', 'thread_broadcast'];

/** Every way of asking for a summary. Each stores its request before Slack gets an acknowledgement. */
export function registerRequests(app: App, bot: Bot): void {
  const { identity, people } = bot.slack;
  const botUser = identity.user;

  app.command('/cod', async ({ command, ack }) => {
    const arrival: Arrival = {
      key: `trigger ${command.trigger_id}`,
      user: command.user_id,
      origin: { via: 'command', channel: command.channel_id },
      responseUrl: command.response_url,
    };
    const reply = await receive(bot, arrival, intentOf({ text: command.text ?? '' }, { botUser }));
    const locale = people.knownLocale(arrival.user);
    await ack(locale && reply?.(locale));
    if (!locale) replyLater(bot, arrival, reply);
  });

  async function onMessage(event: unknown): Promise<void> {
    const message = eventSchema.parse(event);
    const { channel, ts, thread_ts, user } = message;
    if (!user || !WRITTEN.includes(message.subtype)) return;
    // What a person posts through an app has a `bot_id` too.
    if (message.bot_id && (await people.isBot(user))) return;
    const arrival: Arrival = {
      // Not the event's id: an edit, or a mention in a DM, brings the same message in another event.
      key: `message ${channel} ${ts}`,
      user,
      origin: {
        via: 'message',
        channel,
        threadTs: thread_ts ?? ts,
        messageTs: ts,
        userTeam: message.user_team ?? message.team,
      },
      responseUrl: null,
    };
    const intent = intentOf(message, {
      botUser,
      threadTs: threadAskedIn(arrival.origin),
      isDm: channel.startsWith('D'),
    });
    replyLater(bot, arrival, await receive(bot, arrival, intent));
  }
  app.event('app_mention', ({ event }) => onMessage(event));
  app.event('message', async ({ event }) => {
    if (event.channel_type === 'im') await onMessage(event);
  });

  app.shortcut({ type: 'message_action', callback_id: 'summarize' }, async ({ shortcut, ack }) => {
    const message = messageSchema.parse(shortcut.message);
    const arrival: Arrival = {
      key: `trigger ${shortcut.trigger_id}`,
      user: shortcut.user.id,
      origin: {
        via: 'shortcut',
        channel: shortcut.channel.id,
        threadTs: message.thread_ts ?? message.ts,
        messageTs: message.ts,
      },
      responseUrl: shortcut.response_url,
    };
    const reply = await receive(bot, arrival, intentOfShortcut(message, botUser));
    await ack();
    replyLater(bot, arrival, reply);
  });
}
