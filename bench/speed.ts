// Times cod and three baselines side by side, from the command to the screen.
// Usage: npx tsx bench/speed.ts DATA [--first-token 500] [--rate 60] [--articles N] [--lanes 1] [--live]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { mean, median } from '../src/evaluation/arithmetic.ts';
import { readData } from './jsonl.ts';
import { enter, type Timing } from './speed/contestant.ts';
import { intoPages } from './speed/pages.ts';
import type { BotName } from './speed/replay.ts';

const {
  values: flags,
  positionals: [data = ''],
} = parseArgs({
  allowPositionals: true,
  options: {
    'first-token': { type: 'string', default: '500' },
    rate: { type: 'string', default: '60' },
    articles: { type: 'string', default: '1000' },
    lanes: { type: 'string', default: '1' },
    live: { type: 'boolean' },
  },
});
const pace = flags.live
  ? undefined
  : { firstTokenMs: Number(flags['first-token']), tokensPerSecond: Number(flags.rate) };
const bots: BotName[] = flags.live ? ['cod', 'A'] : ['cod', 'A', 'B', 'C'];

const draft = z.object({ missing: z.array(z.string()), summary: z.string() });
const all = await readData('replay-chains.jsonl', z.object({ article: z.string(), steps: z.array(draft) }));
// A real model on a CPU is slow, so it gets the shortest articles of 1,500 characters or more.
const rows = (
  flags.live
    ? all
        .filter(({ article }) => article.length >= 1500)
        .toSorted((a, b) => a.article.length - b.article.length)
    : all
).slice(0, Number(flags.articles));
const pages = intoPages(
  data,
  rows.map(({ article }) => article),
);

const timings: Record<string, Timing[]> = Object.fromEntries(bots.map((bot) => [bot, []]));
const lanes = [];
for (let lane = 0; lane < Number(flags.lanes); lane++)
  lanes.push(await Promise.all(bots.map((bot) => enter(bot, data, pace))));

const remaining = rows.entries();
await Promise.all(
  lanes.map(async (contestants, lane) => {
    await sleep(lane * 3300);
    for (const [index, { steps }] of remaining) {
      const turns = [];
      for (const [place, contestant] of contestants.entries()) {
        const turn = contestant
          .summarize(pages[index] ?? '', steps)
          .then((timing) => timings[bots[place] ?? '']?.push(timing));
        turns.push(turn);
        // The bots mostly wait, so they overlap, but they don't parse at once or share a real model.
        await (flags.live ? turn : sleep(700));
      }
      await Promise.all(turns);
    }
    await Promise.all(contestants.map(({ close }) => close()));
  }),
);

const table: Record<string, Record<string, number>> = {};
for (const [bot, list] of Object.entries(timings)) {
  for (const name of Object.keys(list[0] ?? {})) {
    const isCount = /calls|tokens|rewritten|repaired/.test(name);
    const figure = (isCount ? mean : median)(list.flatMap((timing) => timing[name] ?? []));
    if (figure === null) continue;
    const label = `${name} (${isCount ? 'mean' : 'median ms'})`;
    table[label] = { ...table[label], [bot]: Number(figure.toFixed(figure < 20 ? 2 : 0)) };
  }
}
const pageKb = Math.round((median(pages.map((page) => page.length)) ?? 0) / 1000);
console.log(`${rows.length} articles, in pages of ${pageKb} kB (median);`, pace ?? 'a real model');
console.table(table);
