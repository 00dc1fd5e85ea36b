// The extractive writer's ladders, and its step 3 against the article's opening at the same length.
import { z } from 'zod';
import { ANCHOR_STEP, STEP_COUNT } from '../src/density/chain.ts';
import { isSameLength } from '../src/density/rules.ts';
import { mean, median } from '../src/evaluation/arithmetic.ts';
import { loadLanguage } from '../src/text/language.ts';
import { lengthIn, type Unit } from '../src/text/length.ts';
import { extractSteps } from '../src/writers/extractive/extract.ts';
import { targetFor } from '../src/writers/target.ts';
import { asSource, readData, report, share } from './jsonl.ts';
import { rouge1 } from './rouge.ts';

function opening(article: string, unit: Unit, length: number): string {
  let text = '';
  for (const piece of article.split(unit === 'words' ? /(?<=\s)/ : '')) {
    if (lengthIn(unit, text) >= length) break;
    text += piece;
  }
  return text;
}

async function measure(
  title: string,
  language: string,
  articles: [article: string, reference: string][],
): Promise<void> {
  const rules = await loadLanguage(language);
  const rows = articles.map(([article, reference]) => {
    const source = asSource(article, language);
    const target = targetFor(source, {});
    const started = process.cpuUsage();
    const steps = extractSteps(source, target, rules);
    const { user, system } = process.cpuUsage(started);
    const { summary = '', words = 0 } = steps.slice(0, ANCHOR_STEP).at(-1) ?? {};
    return {
      ours: rouge1(summary, reference),
      opening: rouge1(opening(article, target.unit, words), reference),
      five: new Set(steps.map((step) => step.summary)).size === STEP_COUNT,
      rising: steps.every((step, at) => step.entities > (steps[at - 1]?.entities ?? -1)),
      even: steps.every((step) => isSameLength(step.words, words)),
      ms: (user + system) / 1000,
      ofTarget: words / target.length,
    };
  });
  report(title, rows, (some) => ({
    'ROUGE-1': mean(some.map((row) => row.ours))?.toFixed(1),
    opening: mean(some.map((row) => row.opening))?.toFixed(1),
    'five rising steps': share(some.map((row) => row.five && row.rising)),
    'within 20%': share(some.map((row) => row.even)),
    'length / target': mean(some.map((row) => row.ofTarget))?.toFixed(2),
    'median CPU ms': median(some.map((row) => row.ms))?.toFixed(0),
  }));
}

const news = await readData(
  'news-highlights.jsonl',
  z.object({ article: z.string(), highlights: z.string() }),
);
await measure(
  'English, against highlights',
  'en',
  news.map((row) => [row.article, row.highlights]),
);

const japanese = await readData('ja-articles.jsonl', z.object({ article: z.string(), headline: z.string() }));
await measure(
  'Japanese, against headlines',
  'ja',
  japanese.map((row) => [row.article, row.headline]),
);
