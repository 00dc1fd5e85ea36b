import type { RequestListener } from 'node:http';
import { App, HTTPReceiver, type Receiver, type ReceiverEvent, SocketModeReceiver } from '@slack/bolt';
import { proxyAgent } from '../proxy.ts';
import type { Bot } from './bot.ts';
import { tokenFailure } from './identity.ts';
import { registerButtons } from './listeners/buttons.ts';
import { registerHome } from './listeners/home.ts';
import { registerRequests } from './listeners/requests.ts';
import { isIgnored, registerUnasked } from './listeners/unasked.ts';
import { slackLogger } from './logger.ts';
import { classify } from './outbox/errors.ts';

/** How Slack's deliveries reach the listeners. */
export interface Connection {
  /** In HTTP mode, the handler for `/slack/events`. */
  events?: RequestListener;
  open(): Promise<void>;
  isOpen(): boolean;
  close(): Promise<void>;
}

/** Bolt acknowledges an event before its listeners run, so a crash would lose it. This waits for them. */
class StoringApp extends App {
  isIgnored: (event: unknown) => boolean = () => false;

  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== 'event_callback') return super.processEvent(event);
    if (!this.isIgnored(event.body.event)) await super.processEvent({ ...event, ack: async () => {} });
    await event.ack();
  }
}

function listen(bot: Bot, receiver: Receiver): void {
  const { identity, settings } = bot.slack;
  const { log } = bot;
  const app = new StoringApp({
    receiver,
    authorize: async () => ({ botToken: settings.botToken, botId: identity.bot, botUserId: identity.user }),
    convoStore: false,
    logger: slackLogger(log),
  });
  app.isIgnored = (event) => isIgnored(bot, event);
  app.error(async (error) => {
    log.error({ error: error.original ?? error }, 'delivery not handled');
    // Left unacknowledged, an event is delivered again.
    throw error;
  });
  for (const register of [registerRequests, registerUnasked, registerButtons, registerHome])
    register(app, bot);
}

export function connect(bot: Bot): Connection {
  const { settings } = bot.slack;
  const logger = slackLogger(bot.log);
  if (settings.mode === 'http') {
    const receiver = new HTTPReceiver({ signingSecret: settings.signingSecret, logger });
    listen(bot, receiver);
    return {
      events: receiver.requestListener,
      open: async () => {},
      isOpen: () => true,
      close: async () => {},
    };
  }

  const clientOptions = {
    slackApiUrl: settings.apiUrl,
    timeout: 10_000,
    retryConfig: { forever: true, maxTimeout: 30_000 },
  };
  const receiver = new SocketModeReceiver({
    appToken: settings.appToken,
    logger,
    // The socket ignores the global agent, and can only be tunnelled.
    dispatcher: proxyAgent({ proxyTunnel: true }),
    installerOptions: { clientOptions },
  });
  listen(bot, receiver);
  return {
    async open() {
      await receiver.start().catch((cause) => {
        throw tokenFailure('SLACK_APP_TOKEN', classify(cause));
      });
    },
    isOpen: () => receiver.client.websocket?.isActive() ?? false,
    close: () => receiver.stop(),
  };
}
