import { execFileSync } from 'node:child_process';
import type { Environment } from '../src/config.ts';
import {
  APP,
  type Delivery,
  type Message,
  plainText,
  type Sandbox,
  startSandbox,
} from '../src/sandbox/sandbox.ts';
import { isFinishedCard } from '../test/support/cards.ts';
import { scratchDatabase } from '../test/support/database.ts';
import { type Replica, startReplica } from '../test/support/process.ts';
import { type Site, startSite } from '../test/support/site.ts';

/** A bot in its own process, with a stand-in Slack that allows any burst, and a web site. */
export interface Stage {
  slack: Sandbox;
  site: Site;
  bot: Replica;
  startMs: number;
  /** The bot's resident memory. */
  megabytes(): number;
  close(): Promise<void>;
}

export async function openStage(
  settings: Environment,
  start = startReplica,
  postgres?: string,
): Promise<Stage> {
  const [slack, site, database] = await Promise.all([
    startSandbox({ rateLimits: false }),
    startSite(),
    scratchDatabase(postgres),
  ]);
  const started = performance.now();
  const bot = await start({
    ...slack.settings,
    ...database.settings,
    COD_ALLOW_HOSTS: site.host,
    COD_USER_LIMIT: '0',
    ...settings,
  });
  return {
    slack,
    site,
    bot,
    startMs: performance.now() - started,
    megabytes: () =>
      Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(bot.child.pid)])) / 1024),
    async close() {
      await bot.kill('SIGKILL');
      site.close();
      await Promise.all([slack.close(), database.drop()]);
    },
  };
}

export interface Sighting {
  at: number;
  text: string;
  message: Message;
}

const isFinished = ({ message, text }: Sighting): boolean => isFinishedCard(message) || text.startsWith('⚠');

/** Does something, and lists what the bot then puts on screen, up to the first change that is `last`. */
export async function watch(
  slack: Sandbox,
  act: () => Promise<Delivery | undefined>,
  last = isFinished,
): Promise<{ sentAt: number; seen: Sighting[]; ms: number }> {
  const seen: Sighting[] = [];
  const ended = new Promise<number>((resolve) => {
    const stop = slack.onChange((change) => {
      if (change.kind === 'home' || change.message.user !== APP.userId) return;
      const sighting = { at: change.at, text: plainText(change.message), message: change.message };
      seen.push(sighting);
      if (!last(sighting)) return;
      stop();
      resolve(change.at);
    });
  });
  const delivery = await act();
  if (!delivery?.acknowledged) throw new Error('The bot did not acknowledge');
  return { sentAt: delivery.sentAt, seen, ms: (await ended) - delivery.sentAt };
}

export function percentile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN);
}
