// CPU time on an ordinary article and on 200,000 words, in one thread and with the dictionaries loaded.

import { z } from 'zod';
import { assessDrafts } from '../src/density/assess.ts';
import { indexSource } from '../src/density/citations.ts';
import { readSummary } from '../src/density/measure.ts';
import { median } from '../src/evaluation/arithmetic.ts';
import { sourceText } from '../src/sources/passages.ts';
import type { Source } from '../src/sources/source.ts';
import { findKeyEntities } from '../src/text/key-entities.ts';
import { loadLanguage } from '../src/text/language.ts';
import { extractSteps } from '../src/writers/extractive/extract.ts';
import { targetFor } from '../src/writers/target.ts';
import { asSource, readData } from './jsonl.ts';

const LONG_WORDS = 200_000;

function cpuMs(work: () => unknown): number {
  const times = Array.from({ length: 5 }, () => {
    const started = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000;
  });
  return Number(median(times)?.toPrecision(2));
}

async function measure(source: Source): Promise<Record<string, number>> {
  const rules = await loadLanguage(source.language);
  const target = targetFor(source, {});
  const indexed = indexSource(source);
  const drafts = extractSteps(source, target, rules).map(({ summary, added }) => ({
    summary,
    missing: added,
  }));
  const reading = readSummary(drafts[0]?.summary ?? '', rules, indexed);
  return {
    words: source.words,
    index: cpuMs(() => indexSource(source)),
    'one new step': cpuMs(() => assessDrafts(drafts.slice(-1), rules, indexed)),
    'known steps': cpuMs(() =>
      assessDrafts(
        drafts.map((draft) => ({ ...draft, summary: reading.summary })),
        rules,
        indexed,
        () => reading,
      ),
    ),
    'key entities': cpuMs(() => findKeyEntities(indexed.index, rules, 20)),
    extractive: cpuMs(() => extractSteps(source, target, rules)),
  };
}

/** The articles one after another, starting over if they run out. */
function long(articles: string[], language: string): Source {
  const all = asSource(articles.join('\n\n'), language);
  const text = `${sourceText(all)}\n\n`.repeat(Math.ceil(LONG_WORDS / all.words));
  return asSource(text.slice(0, (sourceText(all).length * LONG_WORDS) / all.words), language);
}

const row = z.object({ article: z.string() });
const english = (await readData('news-highlights.jsonl', row)).map(({ article }) => article);
const japanese = (await readData('ja-articles.jsonl', row)).map(({ article }) => article);
const longOnes = {
  'English, long': await measure(long(english, 'en')),
  'Japanese, long': await measure(long(japanese, 'ja')),
};
console.table({
  'English article': await measure(asSource(english[0] ?? '', 'en')),
  'Japanese article': await measure(asSource(japanese[0] ?? '', 'ja')),
  ...longOnes,
});
