// Measures acknowledgements under bursts of 200 commands, and memory over many requests. With --chatter, it
// measures instead what that many messages a second, in a channel that isn't watched, do to a command.
// Usage: npx tsx bench/load.ts [--requests 5000] [--spread MS] [--chatter 200] [--postgres URL]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { channels } from '../src/sandbox/sandbox.ts';
import { isFinishedCard } from '../test/support/cards.ts';
import { FERRY_STEPS, ferry } from '../test/support/ferry.ts';
import { chainReply, startModelServer } from '../test/support/model-server.ts';
import { startReplica } from '../test/support/process.ts';
import { openStage, percentile, watch } from './stage.ts';

const { values: flags } = parseArgs({
  options: {
    requests: { type: 'string', default: '5000' },
    spread: { type: 'string', default: '0' },
    chatter: { type: 'string' },
    postgres: { type: 'string' },
  },
});
const BURST = 200;
const PAIRS = 100;
/** How long the chatter runs, or doesn't, before each command. */
const LEAD_MS = 500;
const CPU_WINDOW_MS = 5000;

const model = await startModelServer([chainReply(FERRY_STEPS)]);
const { slack, bot, megabytes, close } = await openStage(
  { OPENAI_BASE_URL: model.url },
  startReplica,
  flags.postgres,
);
async function measureBursts(): Promise<void> {
  const finished = new Set<string>();
  slack.onChange((change) => {
    if (change.kind !== 'home' && isFinishedCard(change.message)) finished.add(change.message.ts);
  });

  const bursts = [];
  for (let sent = BURST; sent <= Number(flags.requests); sent += BURST) {
    const texts = Array.from({ length: BURST }, (_, index) => ferry(`Report ${sent + index}`));
    const deliveries = await Promise.all(
      texts.map(async (text, index) => {
        await sleep((index * Number(flags.spread)) / BURST);
        return slack.as('maya').command(text);
      }),
    );
    if (!deliveries.every(({ acknowledged }) => acknowledged))
      throw new Error('A command was not acknowledged');
    const times = deliveries.map(({ ms }) => ms);
    for (const deadline = Date.now() + 120_000; finished.size < sent; await sleep(100)) {
      if (Date.now() > deadline) throw new Error(`Only ${finished.size} of ${sent} were answered`);
    }
    bursts.push({
      requests: sent,
      'ack p50, ms': percentile(times, 0.5),
      'ack p99, ms': percentile(times, 0.99),
      'resident MB': megabytes(),
    });
  }
  console.table(bursts);
}

/** Runs `work` while messages are posted at this rate, and returns how many there were. */
async function amidChatter(perSecond: number, work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  const posts: Promise<boolean>[] = [];
  const timer = setInterval(() => {
    while (posts.length < ((performance.now() - started) * perSecond) / 1000) {
      const text = `Has anyone read https://example.com/${posts.length}? It bears on Friday's release.`;
      const posted = slack.as('theo').post(text, { channel: channels.launch });
      posts.push(posted.then(({ deliveries }) => deliveries[0]?.acknowledged === true));
    }
  }, 1);
  await work().finally(() => clearInterval(timer));
  if ((await Promise.all(posts)).includes(false)) throw new Error('An event was not acknowledged');
  return posts.length;
}

async function cpuMs(): Promise<number> {
  const metrics = await (await fetch(`http://127.0.0.1:${bot.port}/metrics`)).text();
  return Number(/^process_cpu_seconds_total (\S+)/m.exec(metrics)?.[1]) * 1000;
}

/** Turns with and without chatter alternate, and so does which comes first, so that the machine's load cancels out. */
async function measureChatter(perSecond: number): Promise<void> {
  const sideAt = (rate: number) => ({ rate, acks: [] as number[], cards: [] as number[], cpu: 0, events: 0 });
  const [quiet, busy] = [sideAt(0), sideAt(perSecond)];
  const turns = (pairs: number) =>
    Array.from({ length: pairs }, (_, pair) => (pair % 2 ? [busy, quiet] : [quiet, busy])).flat();

  let number = 0;
  async function command({ acks, cards }: typeof quiet): Promise<void> {
    await sleep(LEAD_MS);
    const delivery = slack.as('maya').command(ferry(`Report ${number++}`));
    cards.push((await watch(slack, () => delivery)).ms);
    acks.push((await delivery).ms);
  }
  // The first commands and events meet code that is not yet compiled.
  for (let turn = 0; turn < 10; turn++) await amidChatter(perSecond, () => command(sideAt(perSecond)));
  for (const side of turns(PAIRS)) await amidChatter(side.rate, () => command(side));
  for (const side of turns(4)) {
    const before = await cpuMs();
    side.events += await amidChatter(side.rate, () => sleep(CPU_WINDOW_MS));
    side.cpu += (await cpuMs()) - before;
  }

  console.table(
    [quiet, busy].map(({ rate, acks, cards }) => ({
      'events a second': rate,
      'ack p50, ms': percentile(acks, 0.5),
      'ack p95, ms': percentile(acks, 0.95),
      'card p50, ms': percentile(cards, 0.5),
      'card p95, ms': percentile(cards, 0.95),
    })),
  );
  const delays = busy.cards.map((ms, pair) => ms - (quiet.cards[pair] ?? 0));
  const quartiles = [0.25, 0.5, 0.75].map((share) => percentile(delays, share));
  console.log(`A card's delay within a pair, quartiles: ${quartiles.join(', ')} ms`);
  console.log(
    `CPU time per event: ${((busy.cpu - quiet.cpu) / busy.events).toFixed(2)} ms, of ${busy.events}`,
  );
}

try {
  await (flags.chatter ? measureChatter(Number(flags.chatter)) : measureBursts());
} finally {
  await Promise.all([close(), model.close()]);
}
