// Times start-up, and every kind of source through Slack and the command line, with the extractive writer.
// Usage: npx tsx bench/features.ts DATA
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { channels, type Delivery } from '../src/sandbox/sandbox.ts';
import { docx, pptx } from '../test/support/documents.ts';
import { column, pdf } from '../test/support/pdf.ts';
import { runCod } from '../test/support/process.ts';
import { htmlOf } from '../test/support/site.ts';
import { readData } from './jsonl.ts';
import { openStage, percentile, watch } from './stage.ts';

const articlesOf = async (name: string): Promise<string[]> =>
  (await readData(name, z.object({ article: z.string() }))).map((row) => row.article);
const [english, japanese] = await Promise.all([
  articlesOf('news-highlights.jsonl'),
  articlesOf('ja-articles.jsonl'),
]);
const sentences = english.join(' ').split(/(?<=[a-z]\.) (?=[A-Z])/);
const words = english.join(' ').split(/\s+/);
const run = (from: number, count: number): string => words.slice(from, from + count).join(' ');
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const paragraphs = (count: number): string[] => times(count / 100, (index) => run(index * 100, 100));
const clock = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(11, 23);
const jpeg = readFileSync(new URL('../test/sources/image/fixtures/page.jpg', import.meta.url));

const clutter =
  '<div class="promo"><a href="/more"><img src="/a.png" alt=""><span>More stories</span></a></div>\n';
const files: Record<string, [name: string, content: string | Uint8Array]> = {
  '100-word text': ['short.txt', run(5000, 100)],
  'news page': ['news.html', htmlOf(`News\n\n${paragraphs(800).join('\n\n')}`) + clutter.repeat(500)],
  'Japanese article': ['ja.txt', japanese.find((text) => text.length > 1200) ?? ''],
  '100,000-word text': ['long.txt', paragraphs(100_000).join('\n\n')],
  '110,000 Japanese characters': ['ja-long.txt', japanese.join('\n\n').slice(0, 110_000)],
  '5 MB page': [
    'huge.html',
    htmlOf(`Long read\n\n${paragraphs(50_000).join('\n\n')}`) + clutter.repeat(50_000),
  ],
  '300-page PDF': [
    'report.pdf',
    pdf(
      times(300, (page) =>
        column(times(35, (line) => run((page * 35 + line) * 11, 11).replace(/[^ -~]/g, ''))),
      ),
    ),
  ],
  '5-page scan': ['scan.pdf', pdf(times(5, () => [{ jpeg }]))],
  'an email': ['mail.eml', `From: a@example.com\nSubject: News\n\n${paragraphs(600).join('\n\n')}`],
  '2,000-cue transcript': [
    'talk.vtt',
    `WEBVTT\n\n${times(2000, (cue) => `${clock(cue * 3)} --> ${clock(cue * 3 + 3)}\n<v Speaker ${cue % 3}>${sentences[cue]}`).join('\n\n')}`,
  ],
  '30,000-word DOCX': ['report.docx', docx(paragraphs(30_000))],
  '100-slide PPTX': [
    'deck.pptx',
    pptx(
      times(100, (slide) => ({ title: run(slide * 50, 5), body: sentences.slice(slide * 3, slide * 3 + 3) })),
    ),
  ],
};

async function timeCommand(args: string[], runs: number): Promise<number> {
  const took: number[] = [];
  while (took.length < runs) {
    const started = performance.now();
    const { code, stderr } = await runCod(args);
    if (code !== 0) throw new Error(stderr);
    took.push(performance.now() - started);
  }
  return percentile(took, 0.5);
}

const stage = await openStage({});
const { slack } = stage;
const maya = slack.as('maya');
const overall: Record<string, number> = {
  'cod --help, ms': await timeCommand(['--help'], 11),
  'start to ready, ms': Math.round(stage.startMs),
  'MB when ready': stage.megabytes(),
};

async function timeSlack(act: () => Promise<Delivery | undefined>): Promise<number> {
  const { ms, seen } = await watch(slack, act);
  if (seen.at(-1)?.text.startsWith('⚠')) throw new Error(seen.at(-1)?.text);
  return Math.round(ms);
}
const upload = (name: string, content: string | Uint8Array) => async () =>
  (await maya.post('@cod', { files: [{ name, content }] })).deliveries[0];

overall['first English request, ms'] = await timeSlack(() => maya.command(english[0] ?? ''));
overall['MB after English'] = stage.megabytes();
overall['first Japanese request, ms'] = await timeSlack(() => maya.command(japanese[0] ?? ''));
overall['MB after Japanese too'] = stage.megabytes();

const folder = mkdtempSync(join(tmpdir(), 'cod-'));
const table: Record<string, Record<string, number>> = {};
for (const [label, [name, content]] of Object.entries(files)) {
  writeFileSync(join(folder, name), content);
  table[label] = {
    'Slack, ms': await timeSlack(upload(name, content)),
    'cod read, ms': await timeCommand(['read', join(folder, name)], 3),
    'cod summarize, ms': await timeCommand(['summarize', join(folder, name)], 3),
  };
}

const root = await maya.post('What is in the news today?');
for (const [index, sentence] of sentences.slice(0, 1000).entries())
  await slack.as(index % 2 ? 'theo' : 'priya').post(sentence, { thread: root });
table['1,000-reply thread'] = {
  'Slack, ms': await timeSlack(async () => (await maya.post('@cod thread', { thread: root })).deliveries[0]),
};

const ask = async () => (await maya.post('@cod who was arrested?', { thread: root })).deliveries[0];
table['a question about that thread'] = { 'Slack, ms': await timeSlack(ask) };

for (const [count, days] of [
  [50, 1],
  [5000, 7],
] as const) {
  const spacing = (days * 86_400_000 - 60_000) / count;
  slack.seed(
    channels.launch,
    times(count, (at) => ({
      by: `Person ${at % 20}`,
      at: Date.now() - (count - at) * spacing,
      text: sentences[at] ?? '',
    })),
  );
  table[`catch-up on ${count} messages`] = {
    'Slack, ms': await timeSlack(() => maya.command(`catchup ${days}d`, { channel: channels.launch })),
  };
}

const acknowledgements: number[] = [];
let reading = true;
const again = timeSlack(upload(...(files['300-page PDF'] ?? ['', '']))).finally(() => {
  reading = false;
});
while (reading) {
  acknowledgements.push((await maya.command('help')).ms);
  await sleep(20);
}
await again;
overall['slowest acknowledgement during the PDF, ms'] = percentile(acknowledgements, 1);

await stage.close();
rmSync(folder, { recursive: true });
console.table(overall);
console.table(table);
