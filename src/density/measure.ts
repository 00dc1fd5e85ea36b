import { sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { align } from '../text/alignment.ts';
import { type Evidence, findUnsupported, gatherEvidence } from '../text/grounding.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { lengthIn, unitOf } from '../text/length.ts';
import { indexSentences, type SentenceIndex } from '../text/sentence-index.ts';
import { splitSentences } from '../text/sentences.ts';
import { type Span, spell } from '../text/span.ts';
import { contentKeys } from '../text/terms.ts';
import { tokenize } from '../text/tokens.ts';
import type { Step } from './chain.ts';

/** Everything that is worked out once per source. Nothing in it needs a tagger. */
export interface IndexedSource {
  index: SentenceIndex;
  evidence: Evidence;
}

/** What can be told about a summary without knowing its neighbours in the chain. */
export interface Reading extends Pick<Step, 'summary' | 'words' | 'tokens' | 'unsupported' | 'sources'> {
  entities: Span[];
}

export function indexSource(source: Pick<Source, 'title' | 'passages' | 'language'>): IndexedSource {
  const text = sourceText(source);
  return {
    index: indexSentences(text),
    evidence: gatherEvidence(`${source.title}\n\n${text}`, source.language),
  };
}

export function readSummary(
  summary: string,
  rules: LanguageRules,
  { index, evidence }: IndexedSource,
): Reading {
  const tagged = rules.tag(summary);
  // A translation shares only numbers and some names with its source, and one of those may be chance.
  const fewestShared = rules.language === evidence.language ? 1 : 2;
  return {
    summary,
    words: lengthIn(unitOf(rules.language), summary),
    tokens: tokenize(summary).length,
    entities: tagged.entities,
    unsupported: findUnsupported(summary, rules.language, tagged, evidence),
    sources: splitSentences(summary).map((sentence) => ({
      sentence,
      support: supportFor(sentence, index, fewestShared),
    })),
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

/** The aligned sentences in the source's order, without those that share nothing but words like "the". */
function supportFor(sentence: string, index: SentenceIndex, fewestShared: number): string[] {
  const keys = new Set(contentKeys(sentence));
  return align(sentence, index)
    .sort((a, b) => a - b)
    .map((position) => index.sentences[position] ?? '')
    .filter((support) => new Set(contentKeys(support).filter((key) => keys.has(key))).size >= fewestShared);
}
