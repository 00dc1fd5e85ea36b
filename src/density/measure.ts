import { findUnsupported } from '../text/grounding.ts';
import { opensSentence } from '../text/languages/generic.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { lengthIn, unitOf } from '../text/length.ts';
import { splitSentences } from '../text/sentences.ts';
import { overlaps, type Span, textOfSpan } from '../text/span.ts';
import { contentKeys, isContent, termsOf } from '../text/terms.ts';
import { tokenize } from '../text/tokens.ts';
import { wholeEntities } from '../text/whole-entities.ts';
import type { Step } from './chain.ts';
import { cite, type IndexedSource } from './citations.ts';

/** What can be told about a summary without knowing its neighbours in the chain. */
export interface Reading extends Pick<Step, 'summary' | 'words' | 'tokens' | 'unsupported' | 'sources'> {
  entities: Span[];
  /** Names that may be shown as added, though they don't count towards density. */
  uncounted?: Span[] | undefined;
}

export function readSummary(summary: string, rules: LanguageRules, source: IndexedSource): Reading {
  const tagged = rules.tag(summary);
  let end = 0;
  return {
    summary,
    words: lengthIn(unitOf(rules.language), summary),
    tokens: tokenize(summary).length,
    entities: tagged.entities,
    uncounted: tagged.uncounted,
    unsupported: findUnsupported(summary, rules.language, tagged, source.evidence),
    sources: splitSentences(summary).map((sentence) => {
      const start = Math.max(end, summary.indexOf(sentence, end));
      end = start + sentence.length;
      const entities = tagged.entities.map((span) => ({ start: span.start - start, end: span.end - start }));
      return cite({ sentence }, entities, rules.language, source);
    }),
  };
}

/** `before` is the summary of the step before. `declared` is where the writer's own entities stand in this one. */
export function toStep(
  { entities, uncounted = [], ...reading }: Reading,
  step: number,
  before = '',
  declared: Span[] = [],
): Step {
  const { summary } = reading;
  const all = [...entities, ...uncounted];
  const fresh = newEntities(summary, all, before);
  const added = wholeEntities(summary, all, declared)
    .filter((whole) => fresh.some((span) => overlaps(span, whole)))
    .map((whole) => textOfSpan(summary, whole));
  return {
    step,
    ...reading,
    added: added.filter((entity, at) => !added.slice(0, at).some((earlier) => repeats(entity, earlier))),
    entities: entities.length,
    density: entities.length / Math.max(1, reading.tokens),
  };
}

/**
 * The entities with a word that the summary `before` lacks: "Dodson" after "Bud Dodson" has none. A capital makes
 * another word, so "US" is new after "us".
 */
export function newEntities(summary: string, entities: Span[], before: string): Span[] {
  const earlier = termsOf(before);
  const said = new Set(earlier.map(({ key }) => key));
  const named = new Set(earlier.filter((term) => isCapitalized(before, term)).map(({ key }) => key));
  const fresh = termsOf(summary).filter((term) =>
    isCapitalized(summary, term) && !opensSentence(summary, term.start)
      ? !named.has(term.key)
      : isContent(term.key) && !said.has(term.key),
  );
  return entities.filter((entity) => fresh.some((term) => overlaps(term, entity)));
}

function isCapitalized(text: string, { start }: Span): boolean {
  return /\p{Lu}/u.test(text.charAt(start));
}

function repeats(entity: string, earlier: string): boolean {
  const said = new Set(contentKeys(earlier));
  return earlier.includes(entity) && contentKeys(entity).every((key) => said.has(key));
}
