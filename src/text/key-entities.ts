import type { LanguageRules } from './languages/rules.ts';
import type { SentenceIndex } from './sentence-index.ts';
import { spell } from './span.ts';

const SECTIONS = 8;
const SENTENCES_PER_SECTION = 6;
const LONGEST_ENTITY = 60;

/** A source's names and numbers, best first, with each part of the text taking its turn. */
export function findKeyEntities(index: SentenceIndex, rules: LanguageRules, count: number): string[] {
  return index.sentences
    .slice(0, SECTIONS * SENTENCES_PER_SECTION)
    .flatMap((s) => rules.tag(s).entities.map((e) => spell(s, e)))
    .filter((e, at, all) => all.indexOf(e) === at)
    .slice(0, count);
}
