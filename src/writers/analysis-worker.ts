import { assessDrafts } from '../density/assess.ts';
import type { Draft, Step } from '../density/chain.ts';
import { type IndexedSource, indexSource, type Reading, readSummary } from '../density/measure.ts';
import type { Assessment } from '../density/rules.ts';
import { sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { findKeyEntities } from '../text/key-entities.ts';
import { loadLanguage } from '../text/language.ts';
import { splitParts } from '../text/parts.ts';
import { serve } from '../workers/serve.ts';
import type { Subject } from './analysis.ts';
import { extractSteps } from './extractive/extract.ts';
import type { Target } from './target.ts';

interface Remembered extends IndexedSource {
  source: Source;
  text: string;
  /** By language and summary. */
  readings: Map<string, Reading>;
}

const MAX_SOURCES = 16;
const MAX_CHARACTERS = 4_000_000;
const MAX_READINGS = 64;

/** Most recently used first. */
let remembered: Remembered[] = [];

function recall(source: Source): Remembered {
  const text = sourceText(source);
  const entry = remembered.find(
    (other) =>
      other.text === text && other.source.title === source.title && other.source.language === source.language,
  ) ?? { source, text, ...indexSource(source), readings: new Map() };
  let characters = 0;
  remembered = [entry, ...remembered.filter((other) => other !== entry)].filter((kept, at) => {
    characters += kept.text.length;
    return at === 0 || (at < MAX_SOURCES && characters <= MAX_CHARACTERS);
  });
  return entry;
}

const tasks = {
  start(_: undefined): void {},

  async prepare({ source, language }: Subject): Promise<void> {
    // A first reading compiles the tagger's patterns, which would otherwise delay step 1.
    const entry = recall(source);
    readSummary(entry.text.slice(0, 300), await loadLanguage(language), entry);
  },

  async assess({ source, language, drafts }: Subject & { drafts: Draft[] }): Promise<Assessment> {
    const rules = await loadLanguage(language);
    const entry = recall(source);
    if (entry.readings.size > MAX_READINGS) entry.readings.clear();
    return assessDrafts(drafts, rules, entry, (summary) => {
      const key = `${language} ${summary}`;
      const reading = entry.readings.get(key) ?? readSummary(summary, rules, entry);
      entry.readings.set(key, reading);
      return reading;
    });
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
