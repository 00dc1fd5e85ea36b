// Entity counts against the paper's, and Japanese names against Stockmark's labels.
import { z } from 'zod';
import { mean, pearson } from '../src/evaluation/arithmetic.ts';
import { loadLanguage } from '../src/text/language.ts';
import { findNumbers } from '../src/text/numbers.ts';
import { overlaps, type Span } from '../src/text/span.ts';
import { tokenize } from '../src/text/tokens.ts';
import { readData, report, share } from './jsonl.ts';

const english = await loadLanguage('en');
const step = z.object({ summary: z.string(), paperDensity: z.number(), nltkTokens: z.number() });
const chains = (await readData('paper-chains.jsonl', z.object({ steps: z.array(step) }))).map(({ steps }) =>
  steps.map(({ summary, paperDensity, nltkTokens }) => {
    const tokens = tokenize(summary).length;
    return { ours: english.tag(summary).entities.length / tokens, paperDensity, tokens, nltkTokens };
  }),
);

report('Mean density, ours / the authors’', chains, (rows) => {
  const all = rows.flat();
  const steps = [0, 1, 2, 3, 4].map((at) => {
    const summaries = rows.flatMap((chain) => chain[at] ?? []);
    const means = [mean(summaries.map((s) => s.ours)), mean(summaries.map((s) => s.paperDensity))];
    return [`step ${at + 1}`, means.map((density) => density?.toFixed(3)).join(' / ')];
  });
  return {
    ...Object.fromEntries(steps),
    r: pearson(
      all.map((s) => s.ours),
      all.map((s) => s.paperDensity),
    )?.toFixed(3),
    'tokens as NLTK': share(all.map((s) => s.tokens === s.nltkTokens)),
  };
});

const japanese = await loadLanguage('ja');
const labelled = z.object({
  text: z.string(),
  entities: z.array(z.object({ span: z.tuple([z.number(), z.number()]) })),
});
const sentences = (await readData('ja-entities.jsonl', labelled)).map(({ text, entities }) => {
  const offset = (codePoints: number): number => [...text].slice(0, codePoints).join('').length;
  const truth = entities.map(({ span }): Span => ({ start: offset(span[0]), end: offset(span[1]) }));
  // The labels cover names only, so entities that are numbers or dates are left out.
  const tagged = japanese.tag(text);
  const numbers = findNumbers(text);
  const found = tagged.entities.filter(
    (entity) =>
      tagged.names.some((name) => overlaps(name, entity)) ||
      !numbers.some((number) => overlaps(number, entity)),
  );
  return {
    right: found.map((span) => truth.some((other) => overlaps(span, other))),
    recalled: truth.map((span) => found.some((other) => overlaps(span, other))),
  };
});

report('Japanese names, by overlap', sentences, (rows) => ({
  precision: share(rows.flatMap(({ right }) => right)),
  recall: share(rows.flatMap(({ recalled }) => recalled)),
}));
