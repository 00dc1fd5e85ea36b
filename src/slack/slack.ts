import { LRUCache } from 'lru-cache';
import type { SlackSettings } from '../config.ts';
import type { Log } from '../ops/log.ts';
import { type Identity, identify } from './identity.ts';
import { slackLogger } from './logger.ts';
import { Refused } from './outbox/errors.ts';
import { createOutbox, createWebClient, type Outbox } from './outbox/outbox.ts';
import { createPeople, type People } from './people.ts';

/** The workspace, as the bot reaches it. Reading and delivery need nothing else. */
export interface Slack {
  settings: SlackSettings;
  identity: Identity;
  outbox: Outbox;
  people: People;
  /** Whether the bot may read a conversation's history, and so can look for a post of its own there. */
  canRead: (channel: string) => Promise<boolean>;
}

const CHECK_WAIT_MS = 500;

/** Whether a conversation can be read. When Slack doesn't say at once, the answer is no, and is not kept. */
function createReadCheck(outbox: Outbox): (channel: string) => Promise<boolean> {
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

/** Throws a `Failure` unless Slack takes the bot token. */
export async function openSlack(
  settings: SlackSettings,
  { denyChannels, onActivity, log }: { denyChannels: string[]; onActivity: () => void; log: Log },
): Promise<Slack> {
  const client = createWebClient(settings.botToken, settings.apiUrl, slackLogger(log));
  const outbox = createOutbox(client, denyChannels, onActivity);
  const identity = await identify(outbox);
  return {
    settings,
    identity,
    outbox,
    people: createPeople(outbox, identity),
    canRead: createReadCheck(outbox),
  };
}
