// Usage: npx tsx bench/catchup.ts DATA RUNS [threaded] [judge]. Recaps and verdicts are saved in RUNS, and reused.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { loadConfig } from '../src/config.ts';
import { ANCHOR_STEP, type Chain, type Line, stepAt } from '../src/density/chain.ts';
import { createModel } from '../src/model/model.ts';
import { readEntries } from '../src/prompts/reply-json.ts';
import { linksOf, textOf } from '../src/recap/lines.ts';
import { groupBy } from '../src/recap/post.ts';
import { outlinePosts, writeRecap } from '../src/recap/recap.ts';
import { postsOf, readWeeks, type Week } from './catchup/weeks.ts';
import { report, share } from './jsonl.ts';

const LONGEST = 5;
/** The messages on each side of a linked one that the judge sees. */
const CONTEXT = 3;
const READER = { id: 'reader', name: 'Robin' };

const [, folder = '', ...flags] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npx tsx bench/catchup.ts DATA RUNS [threaded] [judge]');
const threaded = flags.includes('threaded');
const { model: settings } = loadConfig();
const model = settings && createModel(settings);

async function saved<T>(name: string, make: () => Promise<T>): Promise<T> {
  const path = join(folder, `${name}${threaded ? '.threaded' : ''}.json`);
  const kept = await readFile(path, 'utf8').catch(() => undefined);
  if (kept) return JSON.parse(kept);
  const made = await make();
  if (made !== undefined) await writeFile(path, JSON.stringify(made));
  return made;
}

const linkedIn = (line: Line): number[] =>
  linksOf(line).flatMap((place) => ('message' in place ? Number(place.message) : []));

async function judge({ messages }: Week, topics: Line[]): Promise<string | undefined> {
  if (!model || !flags.includes('judge')) return undefined;
  const links = topics.flatMap((line) => linkedIn(line).map((index) => ({ line, index })));
  const cases = links.map(({ line, index }, number) => {
    const from = Math.max(0, index - CONTEXT);
    const around = messages
      .slice(from, index + CONTEXT + 1)
      .map(
        ({ user, text }, at) =>
          `${from + at === index ? '>>>' : '   '} ${user}: ${JSON.stringify(text.slice(0, 500))}`,
      );
    return `Link ${number + 1}. Topic: ${textOf(line)}\n${around.join('\n')}`;
  });
  const task = `Each case below is a topic from a recap of a chat channel, and the message (>>>) that one of its links leads to, among its neighbours. Is the marked message part of the discussion of that topic? Reply with JSON: [{"link":1,"onTopic":true}]`;
  const content = [task, ...cases].join('\n\n');
  return (await model.complete({ messages: [{ role: 'user', content }], maxTokens: 2000 })).text;
}

async function score(week: Week) {
  const chain: Chain = await saved(week.id, async () =>
    writeRecap(await outlinePosts(postsOf(week, threaded), READER), {
      title: week.id,
      reader: READER,
      model,
    }),
  );
  const step = stepAt(chain, ANCHOR_STEP);
  const topics = step?.sources.filter(({ section }) => section === 'topics') ?? [];
  const linked = topics.map((line) => linkedIn(line).map((index) => week.messages[index]?.conversation));
  const longest = groupBy(week.messages, ({ conversation }) => conversation)
    .sort((a, b) => b.length - a.length)
    .slice(0, LONGEST);
  const verdicts = await saved(`${week.id}.links`, () => judge(week, topics));
  return {
    covered: longest.map(([first]) => linked.flat().includes(first?.conversation)),
    agreeing: linked.map((conversations) => new Set(conversations).size === 1),
    judged: readEntries(verdicts ?? '', z.object({ onTopic: z.boolean() })).map(({ onTopic }) => onTopic),
    unflagged: step?.unsupported.length === 0,
  };
}

await mkdir(folder, { recursive: true });
const scores = await Promise.all((await readWeeks()).map(score));
console.log('Covered, by week:', scores.map(({ covered }) => covered.filter(Boolean).length).join(' '));
report(threaded ? 'In threads' : 'Without threads', scores, (rows) => ({
  'longest covered': share(rows.flatMap(({ covered }) => covered)),
  'links in one conversation': share(rows.flatMap(({ agreeing }) => agreeing)),
  'links judged on topic': share(rows.flatMap(({ judged }) => judged)),
  'cards with no flag': share(rows.map(({ unflagged }) => unflagged)),
}));
