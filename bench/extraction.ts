// Scores the page reader, and Readability on jsdom beside it. Usage: npx tsx bench/extraction.ts DATA

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { decodeBuffer } from 'encoding-sniffer';
import { JSDOM, VirtualConsole } from 'jsdom';
import { z } from 'zod';
import { Failure } from '../src/failure.ts';
import { extract } from '../src/sources/extract.ts';
import { sourceText } from '../src/sources/passages.ts';
import { decode } from '../src/sources/readers/decode.ts';
import { mean, score, scoreWords } from './extraction-score.ts';

const data = z.string({ error: 'Name the data folder.' }).parse(process.argv[2]);

function load<T>(set: string, schema: z.ZodType<T>): (T & { bytes: Buffer })[] {
  const truth = z
    .record(z.string(), schema)
    .parse(JSON.parse(readFileSync(join(data, set, 'truth.json'), 'utf8')));
  return Object.entries(truth).map(([id, page]) => ({
    ...page,
    bytes: gunzipSync(readFileSync(join(data, set, 'html', `${id}.html.gz`))),
  }));
}

/** A page that is refused gives no text, and is scored as a miss. */
async function ours(bytes: Buffer): Promise<string> {
  try {
    return sourceText(await extract({ bytes, contentType: 'text/html' }));
  } catch (error) {
    if (error instanceof Failure) return '';
    throw error;
  }
}

async function readability(bytes: Buffer): Promise<string> {
  const { window } = new JSDOM(bytes.toString(), { virtualConsole: new VirtualConsole() });
  return new Readability(window.document).parse()?.textContent ?? '';
}

async function timed(read: () => Promise<string>): Promise<{ found: string; ms: number }> {
  const before = process.cpuUsage();
  const found = await read();
  const { user, system } = process.cpuUsage(before);
  return { found, ms: (user + system) / 1000 };
}

/** Every fourth page was left unseen while the rules were written. */
const heldOut = <T>(rows: T[]): T[] => rows.filter((_, index) => index % 4 === 3);
const round = (value: number, digits: number): number => Number(value.toFixed(digits));

const pages = load('pages', z.object({ articleBody: z.string() }));
const table: Record<string, object> = {};
// One reader after the other, so that neither is charged for collecting the other's garbage.
for (const [name, read] of Object.entries({ ours, readability })) {
  const rows = [];
  for (const { bytes, articleBody } of pages)
    rows.push({ truth: articleBody, ...(await timed(() => read(bytes))) });
  const times = rows.map(({ ms }) => ms).sort((a, b) => a - b);
  const { f1, precision, recall } = score(rows);
  table[name] = {
    F1: round(f1, 3),
    precision: round(precision, 3),
    recall: round(recall, 3),
    'F1 held out': round(score(heldOut(rows)).f1, 3),
    'no text': rows.filter(({ found }) => !found).length,
    'F1 with text': round(score(rows.filter(({ found }) => found)).f1, 3),
    'median CPU ms': round(times[times.length >> 1] ?? 0, 1),
    'total CPU ms': Math.round(times.reduce((total, ms) => total + ms)),
  };
}
console.log(`${pages.length} pages`);
console.table(table);

const typed = load('page-types', z.object({ type: z.string(), text: z.string() }));
const byType: Record<string, Record<string, number>> = {};
for (const [name, read] of Object.entries({ ours, readability })) {
  const rows = [];
  for (const { bytes, type, text } of typed) {
    const { found, ms } = await timed(() => read(bytes));
    rows.push({ type, found, ms, ...scoreWords({ found, truth: text }) });
  }
  const f1 = (some: { f1: number }[]): number => round(mean(some.map((row) => row.f1)), 3);
  const figures: Record<string, number> = {};
  for (const { type } of rows) figures[type] ??= f1(rows.filter((row) => row.type === type));
  Object.assign(figures, {
    all: f1(rows),
    'held-out half': f1(rows.filter((_, index) => index % 2 === 1)),
    'under a quarter of the text': rows.filter(({ found, recall }) => found && recall < 0.25).length,
    'no text': rows.filter(({ found }) => !found).length,
    'mean CPU ms': round(mean(rows.map(({ ms }) => ms)), 1),
  });
  for (const [row, value] of Object.entries(figures)) byType[row] = { ...byType[row], [name]: value };
}
console.log(`${typed.length} pages of seven types, by word F1`);
console.table(byType);

const snippets = z.array(z.string());
const world = load(
  'world-pages',
  z.object({ encoding: z.string(), mustContain: snippets, mustNotContain: snippets }),
);
const squeeze = (text: string): string => text.replace(/\s/g, '');
const results = await Promise.all(
  world.map(async ({ bytes, encoding, mustContain, mustNotContain }) => {
    const text = squeeze(await ours(bytes));
    const isFound = (snippet: string): boolean => text.includes(squeeze(snippet));
    return {
      decoded: decode({ bytes }, true) === decodeBuffer(bytes, { userEncoding: encoding }),
      right: mustContain.every(isFound) && !mustNotContain.some(isFound),
    };
  }),
);
const count = (rows: typeof results, key: 'decoded' | 'right'): string =>
  `${rows.filter((row) => row[key]).length} of ${rows.length}`;
console.log(`World pages decoded correctly: ${count(results, 'decoded')}`);
console.log(
  `World pages with every snippet right: ${count(results, 'right')}`,
  `(held out: ${count(heldOut(results), 'right')})`,
);
