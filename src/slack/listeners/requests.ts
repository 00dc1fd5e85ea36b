import type { App } from '@slack/bolt';
import { z } from 'zod';
import { Failure } from '../../failure.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { type Ask, isAskedOpenly, threadAskedIn } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { postEphemeral } from '../delivery/ephemeral.ts';
import { type Intent, intentOf, intentOfShortcut } from '../input/intent.ts';
import { messageSchema } from '../input/message.ts';
import { enqueue } from '../jobs.ts';
import type { View } from '../views/blocks.ts';
import { helpView } from '../views/help.ts';
import { noticeView, refusalView } from '../views/notices.ts';

/** Who asked, and where. */
interface Arrival {
  /** The same for every delivery of one request. */
  key: string;
  user: string;
  origin: Pick<Ask, 'via' | 'channel' | 'threadTs' | 'messageTs' | 'userTeam'>;
  responseUrl: string | null;
}

type Reply = (locale: Locale) => View;

const eventSchema = messageSchema.extend({ channel: z.string() });

/** Other subtypes are edits, deletions and notices. */
const WRITTEN = [undefined, 'file_share', 'thread_broadcast'];

/** The intent, or a refusal if it is a job that can't be taken on. */
function screen({ config, dispatcher }: Bot, { user, origin }: Arrival, intent: Intent): Intent {
  if (intent.kind !== 'job') return intent;
  if (config.denyChannels.includes(origin.channel))
    return { kind: 'refuse', failure: new Failure('channel_denied') };
  return dispatcher.isFull(user) ? { kind: 'refuse', failure: new Failure('queue_full') } : intent;
}

/** Stores a job and queues it. Returns what to tell the person at once: nothing, for a repeated delivery. */
async function receive(bot: Bot, arrival: Arrival, meant: Intent): Promise<Reply | undefined> {
  if (meant.kind === 'nothing') return undefined;
  const { key, user, origin, responseUrl } = arrival;
  const intent = screen(bot, arrival, meant);
  // Help and refusals are stored too, with no input, so that a repeated delivery isn't answered twice.
  const { job: kind = 'summary', subjects: input = null, asked } = intent.kind === 'job' ? intent : {};
  const ask = { ...origin, options: {}, ...asked };
  const id = await enqueue(bot, { key, kind, user, ask, input, responseUrl });
  if (!id) return undefined;

  bot.log.info({ request: id, via: origin.via, intent: intent.kind }, 'received');
  if (intent.kind === 'help') return (locale) => helpView(locale, bot.config.reaction);
  if (intent.kind === 'refuse') {
    bot.metrics.failures.inc({ code: intent.failure.code });
    return (locale) => refusalView(intent.failure, locale);
  }
  // A mention is answered by its card, but a command or a shortcut leaves no other trace.
  if (isAskedOpenly(ask) || kind === 'setting') return undefined;
  return (locale) => noticeView(locale, ask.options.private ? 'acknowledgedPrivately' : 'acknowledged');
}

/** Replies privately once the person's locale is known, without holding up the acknowledgement. */
function replyLater({ slack, later }: Bot, { user, origin, responseUrl }: Arrival, reply?: Reply): void {
  if (!reply) return;
  const to = { user, channel: origin.channel, threadTs: threadAskedIn(origin), responseUrl };
  later(slack.people.locale(user).then((locale) => postEphemeral(slack.outbox, to, reply(locale))));
}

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
