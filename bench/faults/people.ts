import { channels, type Delivery, type Sandbox } from '../../src/sandbox/sandbox.ts';
import { ferry } from '../../test/support/ferry.ts';
import type { Random } from './random.ts';

export const PEOPLE = ['maya', 'theo', 'priya'] as const;

export interface Asked {
  /** Unique, and shown on the request's parent and card. */
  title: string;
  person: (typeof PEOPLE)[number];
  /** Where the card should appear. */
  channel: string;
  acknowledged: Promise<boolean>;
}

export const UNREADABLE: string[] = [channels.publicWithoutBot, channels.privateWithoutBot];

const DUPLICATE_RATE = 0.2;

/** Makes one request in one of the ways that people do, and sometimes has Slack deliver it twice. */
export function ask(slack: Sandbox, number: number, random: Random, onDuplicate: () => void): Asked {
  const title = `Report ${number} ends here`;
  const text = ferry(title);
  const person = PEOPLE[number % PEOPLE.length] ?? 'maya';
  const actor = slack.as(person);
  const command = (channel: string, options = '') =>
    actor.command(options + text, { channel }).then((one) => [one]);
  const mention = (channel: string) =>
    actor.post(`@cod ${text}`, { channel }).then(({ deliveries }) => deliveries);
  const ways: [string, (channel: string) => Promise<Delivery[]>][] = [
    [channels.general, command],
    [channels.general, command],
    [channels.privateWithBot, command],
    [channels.general, mention],
    [channels.privateWithBot, mention],
    [actor.dmChannel, mention],
    [actor.dmChannel, () => command(channels.general, '--private ')],
    [channels.general, async () => [await actor.shortcut(await actor.post(text))]],
    [channels.publicWithoutBot, command],
    [channels.privateWithoutBot, command],
  ];
  const [channel, send] = ways[Math.floor(random() * ways.length)] ?? [channels.general, command];
  const twice = random() < DUPLICATE_RATE;

  async function deliver(): Promise<boolean> {
    const deliveries = await send(channel);
    if (twice && deliveries[0]) {
      onDuplicate();
      deliveries.push(await slack.redeliver(deliveries[0]));
    }
    return (await Promise.all(deliveries.map(({ eventually }) => eventually))).includes(true);
  }
  return { title, person, channel, acknowledged: deliver() };
}
