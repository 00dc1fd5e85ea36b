// The extractive writer's chains, and its step 3 against the article's opening at the same length.
// For threads: how often step 3 has the message that settled the matter.
import { z } from 'zod';
import { ANCHOR_STEP, STEP_COUNT } from '../src/density/chain.ts';
import { isSameLength } from '../src/density/rules.ts';
import { mean, median } from '../src/evaluation/arithmetic.ts';
import { sourceText } from '../src/sources/passages.ts';
import type { Source } from '../src/sources/source.ts';
import { loadLanguage } from '../src/text/language.ts';
import { lengthIn, type Unit } from '../src/text/length.ts';
import { extractSteps } from '../src/writers/extractive/extract.ts';
import { untranslatedTarget } from '../src/writers/extractive/writer.ts';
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
    const target = untranslatedTarget(source, {});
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

const labelled = z.object({ message: z.number() });
const threads = await readData(
  'threads.jsonl',
  z.object({
    language: z.string(),
    messages: z.array(z.object({ user: z.string(), text: z.string() })),
    decision: labelled.nullable(),
    withdrawn: z.array(labelled),
    actions: z.array(labelled),
  }),
);
const excerpted = [];
for (const { language, messages, decision, withdrawn, actions } of threads) {
  // Each message's index is its place, so that a line can be traced to it.
  const passages = messages.map(({ user, text }, seconds) => ({ speaker: user, text, place: { seconds } }));
  const source: Source = { ...asSource(sourceText({ passages }), language), kind: 'conversation', passages };
  const steps = extractSteps(source, untranslatedTarget(source, {}), await loadLanguage(language));
  const places = steps
    .slice(0, ANCHOR_STEP)
    .at(-1)
    ?.sources.flatMap(({ places }) => places ?? []);
  const shows = ({ message }: { message: number }): boolean =>
    places?.some((place) => place === passages[message]?.place) ?? false;
  excerpted.push({
    settling: decision ? [shows(decision)] : [],
    misleading: withdrawn.length > 0 ? [withdrawn.some(shows) && !(decision && shows(decision))] : [],
    actions: actions.map(shows),
    five: steps.length === STEP_COUNT,
    shown: (places?.length ?? 0) / messages.length,
  });
}
report('Threads', excerpted, (some) => ({
  'settling message': share(some.flatMap((row) => row.settling)),
  'withdrawn plan without it': share(some.flatMap((row) => row.misleading)),
  tasks: share(some.flatMap((row) => row.actions)),
  'five steps': share(some.map((row) => row.five)),
  'share of messages': mean(some.map((row) => row.shown))?.toFixed(2),
}));
