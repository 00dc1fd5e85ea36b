import { LRUCache } from 'lru-cache';
import { assessDrafts, reviseSteps } from '../density/assess.ts';
import type { Draft, Step } from '../density/chain.ts';
import {
  type Claim,
  findExcerpts,
  groundClaim,
  type IndexedSource,
  indexSource,
} from '../density/citations.ts';
import { type Reading, readSummary } from '../density/measure.ts';
import { charactersIn, sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { findKeyEntities } from '../text/key-entities.ts';
import { loadLanguage } from '../text/language.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { splitParts } from '../text/parts.ts';
import { serve } from '../workers/serve.ts';
import type { ExcerptQuery, Revision, Sent, SourceTaskInput } from './analysis.ts';
import { extractSteps } from './extractive/extract.ts';
import type { Target } from './target.ts';

interface Remembered extends IndexedSource {
  source: Source;
  /** By language and summary. */
  readings: LRUCache<string, Reading>;
}

const MAX_READINGS = 64;

// Room for two of the longest sources that can be read.
const remembered = new LRUCache<string, Remembered>({
  max: 16,
  maxSize: 10_000_000,
  sizeCalculation: ({ source }) => charactersIn(source) + 1,
});

function recall({ key, source }: Sent<SourceTaskInput>): Remembered | undefined {
  const known = remembered.get(key);
  if (known || !source) return known;
  const entry = {
    ...indexSource(source),
    source,
    readings: new LRUCache<string, Reading>({ max: MAX_READINGS }),
  };
  remembered.set(key, entry);
  return entry;
}

/** A task about a source. It answers nothing if the source is neither sent nor remembered. */
function withSource<Input, Result>(
  work: (input: Input, rules: LanguageRules, entry: Remembered) => Result | Promise<Result>,
) {
  return async (input: Input & Sent<SourceTaskInput>): Promise<{ result: Result } | undefined> => {
    const entry = recall(input);
    return entry && { result: await work(input, await loadLanguage(input.language), entry) };
  };
}

const readerOf =
  (rules: LanguageRules, entry: Remembered) =>
  (summary: string): Reading => {
    const key = `${rules.language} ${summary}`;
    const reading = entry.readings.get(key) ?? readSummary(summary, rules, entry);
    entry.readings.set(key, reading);
    return reading;
  };

const tasks = {
  async start(language: string | undefined): Promise<void> {
    if (language) await loadLanguage(language);
  },

  // A first reading compiles the tagger's patterns, which would otherwise delay step 1.
  prepare: withSource((_: unknown, rules, entry): void => {
    readSummary(sourceText(entry.source).slice(0, 300), rules, entry);
  }),

  assess: withSource(({ drafts }: { drafts: Draft[] }, rules, entry) =>
    assessDrafts(drafts, rules, entry, readerOf(rules, entry)),
  ),

  revise: withSource(({ steps, summaries }: Revision, rules, entry) =>
    reviseSteps(steps, summaries, rules, entry, readerOf(rules, entry)),
  ),

  ground: withSource(({ claims }: { claims: Claim[] }, rules, entry) =>
    claims.map((claim) => groundClaim(claim, rules, entry)),
  ),

  excerpts: withSource(({ sentences, count }: ExcerptQuery, rules, entry) =>
    sentences.map((sentence) => findExcerpts(sentence, count, rules, entry)),
  ),

  keyEntities: withSource(async ({ count }: { count: number }, _, { index, source }) =>
    findKeyEntities(index, await loadLanguage(source.language), count),
  ),

  splitText({ text, maxCharacters }: { text: string; maxCharacters: number }): string[] {
    return splitParts(text, maxCharacters);
  },

  async extract({ source, target }: { source: Source; target: Target }): Promise<Step[]> {
    return extractSteps(source, target, await loadLanguage(source.language));
  },
};

export type AnalysisTasks = typeof tasks;

export default serve(tasks);
