import { findUnsupported } from '../text/grounding.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { lengthIn, unitOf } from '../text/length.ts';
import { splitSentences } from '../text/sentences.ts';
import { type Span, spell } from '../text/span.ts';
import { contentKeys } from '../text/terms.ts';
import { tokenize } from '../text/tokens.ts';
import type { Step } from './chain.ts';
import { cite, type IndexedSource } from './citations.ts';

/** What can be told about a summary without knowing its neighbours in the chain. */
export interface Reading extends Pick<Step, 'summary' | 'words' | 'tokens' | 'unsupported' | 'sources'> {
  entities: Span[];
}

export function readSummary(summary: string, rules: LanguageRules, source: IndexedSource): Reading {
  const tagged = rules.tag(summary);
  let end = 0;
  return {
    summary,
    words: lengthIn(unitOf(rules.language), summary),
    tokens: tokenize(summary).length,
    entities: tagged.entities,
    unsupported: findUnsupported(summary, rules.language, tagged, source.evidence),
    sources: splitSentences(summary).map((sentence) => {
      const start = Math.max(end, summary.indexOf(sentence, end));
      end = start + sentence.length;
      const entities = tagged.entities.map((span) => ({ start: span.start - start, end: span.end - start }));
      return cite({ sentence }, entities, rules.language, source);
    }),
  };
}

/** An entity is added if it has a word that the summary `before` lacks: "Dodson" after "Bud Dodson" is not. */
export function toStep({ entities, ...reading }: Reading, step: number, before = ''): Step {
  const said = new Set(contentKeys(before));
  const spelled = new Set(entities.map((span) => spell(reading.summary, span)));
  return {
    step,
    ...reading,
    added: [...spelled].filter((entity) => step === 1 || contentKeys(entity).some((key) => !said.has(key))),
    entities: entities.length,
    density: entities.length / Math.max(1, reading.tokens),
  };
}
