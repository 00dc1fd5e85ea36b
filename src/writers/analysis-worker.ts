import { assessDrafts, reviseSteps } from '../density/assess.ts';
import type { Draft, Step } from '../density/chain.ts';
import {
  type Claim,
  type Excerpt,
  findExcerpts,
  type GroundedSentence,
  groundClaim,
  type IndexedSource,
  indexSource,
} from '../density/citations.ts';
import { type Reading, readSummary } from '../density/measure.ts';
import type { Assessment } from '../density/rules.ts';
import { sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { findKeyEntities } from '../text/key-entities.ts';
import { loadLanguage } from '../text/language.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { splitParts } from '../text/parts.ts';
import { serve } from '../workers/serve.ts';
import type { ExcerptQuery, Revision, Subject } from './analysis.ts';
import { extractSteps } from './extractive/extract.ts';
import type { Target } from './target.ts';

interface Remembered extends IndexedSource {
  identity: string;
  /** By language and summary. */
  readings: Map<string, Reading>;
}

const MAX_SOURCES = 16;
const MAX_CHARACTERS = 4_000_000;
const MAX_READINGS = 64;

/** Most recently used first. */
let remembered: Remembered[] = [];

function recall(source: Source): Remembered {
  // Places are part of it: the same words in another thread must not get this one's links.
  const identity = JSON.stringify([source.title, source.language, source.passages]);
  const entry = remembered.find((other) => other.identity === identity) ?? {
    identity,
    ...indexSource(source),
    readings: new Map(),
  };
  let characters = 0;
  remembered = [entry, ...remembered.filter((other) => other !== entry)].filter((kept, at) => {
    characters += kept.identity.length;
    return at === 0 || (at < MAX_SOURCES && characters <= MAX_CHARACTERS);
  });
  return entry;
}

function read(summary: string, rules: LanguageRules, entry: Remembered): Reading {
  if (entry.readings.size > MAX_READINGS) entry.readings.clear();
  const key = `${rules.language} ${summary}`;
  const reading = entry.readings.get(key) ?? readSummary(summary, rules, entry);
  entry.readings.set(key, reading);
  return reading;
}

const tasks = {
  start(_: undefined): void {},

  async prepare({ source, language }: Subject): Promise<void> {
    // A first reading compiles the tagger's patterns, which would otherwise delay step 1.
    const entry = recall(source);
    readSummary(sourceText(source).slice(0, 300), await loadLanguage(language), entry);
  },

  async assess({ source, language, drafts }: Subject & { drafts: Draft[] }): Promise<Assessment> {
    const [rules, entry] = [await loadLanguage(language), recall(source)];
    return assessDrafts(drafts, rules, entry, (summary) => read(summary, rules, entry));
  },

  async revise({ source, language, steps, summaries }: Subject & Revision): Promise<Step[]> {
    const [rules, entry] = [await loadLanguage(language), recall(source)];
    return reviseSteps(steps, summaries, rules, entry, (summary) => read(summary, rules, entry));
  },

  async ground({ source, language, claims }: Subject & { claims: Claim[] }): Promise<GroundedSentence[]> {
    const [rules, entry] = [await loadLanguage(language), recall(source)];
    return claims.map((claim) => groundClaim(claim, rules, entry));
  },

  async excerpts({ source, language, sentences, count }: Subject & ExcerptQuery): Promise<Excerpt[][]> {
    const [rules, entry] = [await loadLanguage(language), recall(source)];
    return sentences.map((sentence) => findExcerpts(sentence, count, rules, entry));
  },

  async keyEntities({ source, count }: Subject & { count: number }): Promise<string[]> {
    return findKeyEntities(recall(source).index, await loadLanguage(source.language), count);
  },

  splitText({ text, maxCharacters }: { text: string; maxCharacters: number }): string[] {
    return splitParts(text, maxCharacters);
  },

  async extract({ source, target }: { source: Source; target: Target }): Promise<Step[]> {
    return extractSteps(source, target, await loadLanguage(source.language));
  },
};

export type AnalysisTasks = typeof tasks;

export default serve(tasks);
