// How often the grounding check flags faithful text, and how often it catches a swapped name or number.
import { z } from 'zod';
import { findUnsupported, gatherEvidence } from '../src/text/grounding.ts';
import { loadLanguage } from '../src/text/language.ts';
import { readData, report, share } from './jsonl.ts';
import { type Kind, pick, swap } from './text-swaps.ts';

interface Case {
  source: string;
  summaries: string[];
}

type Check = (summary: string) => string[];

const EDITS_PER_KIND = 3;

async function checker(language: string, sourceLanguage: string): Promise<(source: string) => Check> {
  const rules = await loadLanguage(language);
  return (source) => {
    const evidence = gatherEvidence(source, sourceLanguage);
    return (summary) => findUnsupported(summary, language, rules.tag(summary), evidence);
  };
}

async function measure(
  title: string,
  cases: Case[],
  languages: [string, string],
  kinds: Kind[],
): Promise<void> {
  const checkerFor = await checker(...languages);
  const rows = cases.map(({ source, summaries }) => {
    const check = checkerFor(source);
    const caught = kinds.map((kind) =>
      summaries.flatMap((summary) =>
        Array.from({ length: EDITS_PER_KIND }).flatMap(() => {
          const edited = swap(summary, source, pick(cases)?.source ?? '', kind);
          return edited ? check(edited).some((flag) => !check(summary).includes(flag)) : [];
        }),
      ),
    );
    return { flagged: summaries.map((summary) => check(summary).length > 0), caught };
  });
  report(title, rows, (some) => ({
    flagged: share(some.flatMap(({ flagged }) => flagged)),
    ...Object.fromEntries(
      kinds.map((kind, at) => [`${kind}s caught`, share(some.flatMap(({ caught }) => caught[at] ?? []))]),
    ),
  }));
}

const news = await readData(
  'news-highlights.jsonl',
  z.object({ article: z.string(), machineSummary: z.string(), factuality: z.number() }),
);
const rated = (faithful: boolean): Case[] =>
  news
    .filter(({ factuality }) => (factuality === 1) === faithful)
    .map(({ article, machineSummary }) => ({ source: article, summaries: [machineSummary] }));
await measure(
  'English: summaries rated faithful',
  rated(true),
  ['en', 'en'],
  ['name', 'name part', 'number'],
);
await measure('English: summaries rated unfaithful', rated(false), ['en', 'en'], []);

const chains = await readData(
  'paper-chains.jsonl',
  z.object({ article: z.string(), steps: z.array(z.object({ summary: z.string() })) }),
);
const steps = chains.map(({ article, steps }) => ({
  source: article,
  summaries: steps.map(({ summary }) => summary),
}));
await measure('English: GPT-4’s steps, not rated', steps, ['en', 'en'], []);

const articles = await readData('ja-articles.jsonl', z.object({ article: z.string(), headline: z.string() }));
const headlines = articles.map(({ article, headline }) => ({ source: article, summaries: [headline] }));
await measure('Japanese: headlines', headlines, ['ja', 'ja'], ['number']);

const name = z.object({ name: z.string(), type: z.string() });
const sentences = await readData(
  'ja-entities.jsonl',
  z.object({ text: z.string(), entities: z.array(name) }),
);
const names = sentences.flatMap(({ entities }) => entities);
const japanese = await checker('ja', 'ja');
const swaps = sentences.map(({ text, entities }) => {
  const source = `${pick(articles)?.article}\n\n${text}`;
  const own = pick(entities);
  const foreign = pick(names.filter((other) => other.type === own?.type && !source.includes(other.name)));
  return own && foreign ? [japanese(source)(text.replace(own.name, foreign.name)).length > 0] : [];
});
report('Japanese: a labelled name swapped for another', swaps, (some) => ({ caught: share(some.flat()) }));

// Three translated sentences are about as long as a step.
const parallel = await readData(
  'en-ja-parallel.jsonl',
  z.object({ en: z.array(z.string()), ja: z.array(z.string()) }),
);
const translations = (from: 'en' | 'ja', to: 'en' | 'ja'): Case[] =>
  parallel.map((document) => ({
    source: document[from].join('\n\n'),
    summaries: document[to].flatMap((_, at, all) => (at % 3 === 0 ? all.slice(at, at + 3).join(' ') : [])),
  }));
await measure('Japanese from an English source', translations('en', 'ja'), ['ja', 'en'], ['name', 'number']);
await measure('English from a Japanese source', translations('ja', 'en'), ['en', 'ja'], ['number']);
