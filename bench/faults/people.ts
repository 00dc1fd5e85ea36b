import { setTimeout as sleep } from 'node:timers/promises';
import { DISCUSSION } from '../../src/sandbox/page/samples.ts';
import {
  type Actor,
  APP,
  channels,
  type Delivery,
  type Message,
  plainText,
  type Sandbox,
} from '../../src/sandbox/sandbox.ts';
import type { Database } from '../../src/store/tables.ts';
import { isFinishedCard } from '../../test/support/cards.ts';
import { ferry } from '../../test/support/ferry.ts';
import { htmlOf, type Site } from '../../test/support/site.ts';
import type { Tally } from './injection.ts';
import type { Random } from './random.ts';

export const PEOPLE = ['maya', 'theo', 'priya'] as const;
export const UNREADABLE: string[] = [channels.publicWithoutBot, channels.privateWithoutBot];
export const SETTLE_LIMIT_MS = 10 * 60_000;

const WATCHED = channels.launch;
const RECAPPED = channels.privateForSome;
const DUPLICATE_RATE = 0.2;
/** Long enough that some sources go before their card, some during it and some after. */
const LATEST_DELETION_MS = 6000;

export interface World {
  slack: Sandbox;
  site: Site;
  db: Database;
  /** Everyone who has asked for something. */
  actors: Actor[];
  tally: Tally;
}

/** A request, and how to tell its answer on screen. */
export interface Asked {
  kind: string;
  /** Whoever may press the card's buttons. */
  actor: Actor;
  acknowledged: boolean;
  /** Whether a message of the bot's, with this text, belongs to the request. */
  owns(message: Message, text: string): boolean;
  /** Its source was deleted, so nothing should be left. */
  isDeleted?: boolean;
}

/** What one request is made with. */
interface Turn extends World {
  number: number;
  actor: Actor;
  /** Unique, and shown on the request's parent and card. */
  title: string;
  text: string;
  /** From 0 to 1. */
  chance: number;
  /** Whether the bot acknowledged these in the end. Slack sometimes delivers them twice. */
  heard(deliveries: Delivery[]): Promise<boolean>;
}

type Way = (turn: Turn) => Promise<Pick<Asked, 'acknowledged'> & Partial<Asked>>;

const fileOf = ({ text }: Turn) => ({ files: [{ name: 'report.md', content: `# ${text}` }] });

const command =
  (channel: string, options = ''): Way =>
  async ({ actor, text, heard }) => ({
    acknowledged: await heard([await actor.command(options + text, { channel })]),
  });

const mention =
  (channel?: string): Way =>
  async ({ actor, text, heard }) => {
    const { deliveries } = await actor.post(`@cod ${text}`, { channel: channel ?? actor.dmChannel });
    return { acknowledged: await heard(deliveries) };
  };

const shortcut: Way = async ({ actor, text, heard }) => ({
  acknowledged: await heard([await actor.shortcut(await actor.post(text))]),
});

const reactAll = async (slack: Sandbox, message: Message): Promise<Delivery[]> =>
  (await Promise.all(PEOPLE.map((name) => slack.as(name).react(message)))).flat();

const reaction: Way = async ({ slack, actor, text, chance, heard }) => {
  const thread = chance < 0.5 ? await actor.post('Reading list') : undefined;
  return { acknowledged: await heard(await reactAll(slack, await actor.post(text, { thread }))) };
};

const watchedLink: Way = async ({ site, actor, number, text, heard }) => {
  site.pages[`/${number}`] = htmlOf(text);
  const { deliveries } = await actor.post(`${site.url}/${number}`, { channel: WATCHED });
  return { acknowledged: await heard(deliveries) };
};

const watchedFeed: Way = async (turn) => {
  const { deliveries } = await turn.slack.as('deploybot').post('', { channel: WATCHED, ...fileOf(turn) });
  return { acknowledged: await turn.heard(deliveries), actor: turn.slack.as('maya') };
};

/** Someone new, so that whatever is in their DM is the answer to this request. */
function newReader({ slack, actors, number }: Turn): Pick<Asked, 'actor' | 'owns'> {
  const by = `Reader ${number}`;
  slack.seed(RECAPPED, [{ by, at: Date.now() - 1000, joins: true }]);
  const actor = slack.as(by);
  actors.push(actor);
  return { actor, owns: ({ channel }) => channel === actor.dmChannel };
}

const catchUp: Way = async (turn) => {
  const reader = newReader(turn);
  const delivery = await reader.actor.command('catchup', { channel: RECAPPED });
  return { ...reader, acknowledged: await turn.heard([delivery]) };
};

const digest: Way = async (turn) => {
  const reader = newReader(turn);
  const { db, heard } = turn;
  const { id } = reader.actor;
  const acknowledged = await heard([await reader.actor.command('digest daily', { channel: RECAPPED })]);
  // The bot's clock can't be moved, so once the digest is set up, its time is.
  const settingUp = db
    .selectFrom('requests')
    .select('id')
    .where('user_id', '=', id)
    .where('status', '=', 'pending');
  for (
    const limit = Date.now() + SETTLE_LIMIT_MS;
    Date.now() < limit && (await settingUp.executeTakeFirst());
  )
    await sleep(200);
  await db.updateTable('digests').set({ due_at: Date.now() }).where('user_id', '=', id).execute();
  return { ...reader, acknowledged };
};

/** Everything in the thread but the first card belongs to the question, so a second card counts against it. */
const question: Way = async (turn) => {
  const { slack, actor, heard } = turn;
  const thread = await actor.post('@cod', fileOf(turn));
  if (!(await heard(thread.deliveries))) return { acknowledged: false };
  const card = await slack
    .waitFor(() => slack.replies(thread).find(isFinishedCard), SETTLE_LIMIT_MS)
    .catch(() => undefined);
  const { deliveries } = await actor.post('@cod how much did it cost?', { thread });
  return {
    acknowledged: await heard(deliveries),
    owns: ({ thread_ts, ts }) => thread_ts === thread.ts && ts !== card?.ts,
  };
};

const deletion =
  (share: (turn: Turn) => Promise<[Message, Delivery[]]>): Way =>
  async (turn) => {
    const [message, deliveries] = await share(turn);
    const asked = turn.heard(deliveries);
    await sleep(turn.chance ** 2 * LATEST_DELETION_MS);
    const acknowledged = await turn.heard(await turn.actor.delete(message));
    await asked;
    return {
      acknowledged,
      isDeleted: true,
      owns: ({ thread_ts }, text) => thread_ts === message.ts || text.includes(turn.title),
    };
  };

const WAYS: Record<string, Way[]> = {
  command: [channels.general, channels.privateWithBot, ...UNREADABLE]
    .map((channel) => command(channel))
    .concat(command(channels.general, '--private ')),
  mention: [mention(channels.general), mention(channels.privateWithBot), mention()],
  shortcut: [shortcut],
  reaction: [reaction, reaction],
  'watched post': [watchedLink, watchedFeed],
  'catch-up': [catchUp],
  digest: [digest],
  question: [question],
  deletion: [
    deletion(async ({ actor, text }) => {
      const message = await actor.post(`@cod ${text}`);
      return [message, message.deliveries];
    }),
    deletion(async (turn) => {
      const message = await turn.actor.post('', { channel: WATCHED, ...fileOf(turn) });
      return [message, message.deliveries];
    }),
    deletion(async ({ slack, actor, text }) => {
      const message = await actor.post(text);
      return [message, await reactAll(slack, message)];
    }),
  ],
};

/** Has one channel watched, and gives another something to catch up on. */
export async function prepare(slack: Sandbox): Promise<void> {
  slack.seed(
    RECAPPED,
    DISCUSSION.map(([by, text], index) => ({ by, text, at: Date.now() - (60 - index) * 60_000 })),
  );
  await slack.as('maya').command('watch', { channel: WATCHED });
  const isAnnouncement = (message: Message): boolean =>
    message.user === APP.userId && plainText(message).includes('turned on');
  const announcement = await slack.waitFor(() => slack.messages(WATCHED).find(isAnnouncement), 60_000);
  await slack.as('maya').click(announcement, 'Delete');
}

/** Makes requests in every way that people do, each way once before any comes again. */
export function createAsker(world: World, random: Random): (number: number) => Promise<Asked> {
  const { slack, tally } = world;
  const all = Object.entries(WAYS).flatMap(([kind, ways]) => ways.map((way) => ({ kind, way })));
  const deck: typeof all = [];

  return async (number) => {
    if (deck.length === 0) deck.push(...all);
    const [{ kind, way }] = deck.splice(Math.floor(random() * deck.length), 1) as [(typeof all)[number]];
    const title = `Report ${number} ends here`;
    const actor = slack.as(PEOPLE[number % PEOPLE.length] ?? 'maya');
    const isTwice = random() < DUPLICATE_RATE;

    async function heard(deliveries: Delivery[]): Promise<boolean> {
      const outcomes = deliveries.map(async (delivery) => {
        if (!isTwice) return delivery.eventually;
        tally('duplicate delivery');
        const again = await slack.redeliver(delivery);
        return (await Promise.all([delivery.eventually, again.eventually])).includes(true);
      });
      return !(await Promise.all(outcomes)).includes(false);
    }
    // A watched channel gives a text one card, whatever its title.
    const text = `${ferry(title)}\n\nThis is edition ${number} of the story.`;
    const turn = { ...world, number, actor, title, text, chance: random(), heard };
    return { kind, actor, owns: (_, shown) => shown.includes(title), ...(await way(turn)) };
  };
}
