import type { App } from '@slack/bolt';
import { z } from 'zod';
import type { Bot } from '../bot.ts';
import { intentOf, intentOfShortcut } from '../input/intent.ts';
import { messageSchema } from '../input/message.ts';
import { type Arrival, receive, replyLater } from './intake.ts';

const eventSchema = messageSchema.extend({ channel: z.string() });

/** Other subtypes are edits, deletions and notices. */
const WRITTEN = [undefined, 'file_share', 'thread_broadcast'];

/** Every way of asking for a summary. Each stores its request before Slack gets an acknowledgement. */
export function registerRequests(app: App, bot: Bot): void {
  app.command('/cod', async ({ command, ack }) => {
    const arrival: Arrival = {
      key: `trigger ${command.trigger_id}`,
      user: command.user_id,
      place: { via: 'command', channel: command.channel_id },
      responseUrl: command.response_url,
    };
    const reply = await receive(bot, arrival, intentOf({ text: command.text ?? '' }, bot.identity.user));
    const locale = bot.people.knownLocale(arrival.user);
    await ack(locale && reply?.(locale));
    if (!locale) replyLater(bot, arrival, reply);
  });

  async function onMessage(event: unknown): Promise<void> {
    const message = eventSchema.parse(event);
    const { channel, ts, thread_ts, user } = message;
    if (!user || message.bot_id || !WRITTEN.includes(message.subtype)) return;
    const arrival: Arrival = {
      // Not the event's id: an edit, or a mention in a DM, brings the same message in another event.
      key: `message ${channel} ${ts}`,
      user,
      place: {
        via: 'message',
        channel,
        threadTs: thread_ts ?? ts,
        messageTs: ts,
        userTeam: message.user_team ?? message.team,
      },
      responseUrl: null,
    };
    const intent = intentOf(message, bot.identity.user, thread_ts === ts ? undefined : thread_ts);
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
      place: { via: 'shortcut', channel: shortcut.channel.id, threadTs: message.thread_ts ?? message.ts },
      responseUrl: shortcut.response_url,
    };
    const reply = await receive(bot, arrival, intentOfShortcut(message));
    await ack();
    replyLater(bot, arrival, reply);
  });
}
