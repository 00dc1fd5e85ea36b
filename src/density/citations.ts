import { sourceText } from '../sources/passages.ts';
import type { Place, Source } from '../sources/source.ts';
import { type Evidence, findUnsupported, gatherEvidence } from '../text/grounding.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { indexSentences, type SentenceIndex } from '../text/sentence-index.ts';
import type { Span } from '../text/span.ts';
import {
  buildConcordance,
  type Clue,
  type Concordance,
  coverClues,
  findClues,
  MOST_SUPPORT,
  rankSentences,
} from '../text/support.ts';
import { lettersOf } from '../text/terms.ts';
import type { Citation } from './chain.ts';

/** Everything that is worked out once per source. Nothing in it needs a tagger. */
export interface IndexedSource {
  index: SentenceIndex;
  concordance: Concordance;
  evidence: Evidence;
  /** Each sentence's letters, filled in as quotes are looked for. */
  letters: string[];
  /** One for each passage. */
  places: (Place | undefined)[];
}

/** A sentence about a source, and where a model says that the source has it. */
export interface Claim {
  sentence: string;
  /** Passage ids, from 1. Without any, the whole source is searched. */
  passages?: number[];
  /** A few of the words of each source sentence that is meant. They count only inside `passages`. */
  quotes?: string[];
}

export interface GroundedSentence extends Citation {
  /** The words that the source doesn't bear out, spelled exactly as in `sentence`. */
  unsupported: string[];
}

/** A source sentence, with its position among the source's sentences and its passage's id. */
export interface Excerpt {
  position: number;
  id: number;
  text: string;
}

/** Only the sentences that share the most are weighed against each other. */
const MOST_CANDIDATES = 200;

export function indexSource(source: Pick<Source, 'title' | 'passages' | 'language'>): IndexedSource {
  const index = indexSentences(source.passages);
  const places = source.passages.map(({ place }) => place);
  const times = places.flatMap((place) => (place && 'time' in place ? place.time : []));
  return {
    index,
    concordance: buildConcordance(index),
    evidence: gatherEvidence(`${source.title}\n\n${sourceText(source)}`, source.language, times),
    letters: [],
    places,
  };
}

/** Checks a sentence's names and numbers, and quotes the source sentences behind it. */
export function groundClaim(claim: Claim, rules: LanguageRules, source: IndexedSource): GroundedSentence {
  const tagged = rules.tag(claim.sentence);
  return {
    ...cite(claim, tagged.entities, rules.language, source),
    unsupported: findUnsupported(claim.sentence, rules.language, tagged, source.evidence),
  };
}

/** The source sentences behind a claim, in the source's order. `entities` are places in its sentence. */
export function cite(claim: Claim, entities: Span[], language: string, source: IndexedSource): Citation {
  const { index, concordance, evidence, places } = source;
  const { sentence } = claim;
  const clues = findClues(sentence, entities, concordance, language !== evidence.language);
  const positions = claim.passages?.length
    ? sentencesWithin(claim, clues, source)
    : coverClues(clues, rankSentences(clues).slice(0, MOST_CANDIDATES));
  positions.sort((a, b) => a - b);
  return citation(
    sentence,
    positions.map((position) => ({
      text: index.sentences[position] ?? '',
      place: places[(index.passageIds[position] ?? 0) - 1],
    })),
  );
}

/** Leaves out `places` when no quote has one. */
export function citation(sentence: string, quotes: { text: string; place: Place | undefined }[]): Citation {
  const places = quotes.map(({ place }) => place ?? null);
  return { sentence, support: quotes.map(({ text }) => text), ...(places.some(Boolean) && { places }) };
}

/** Each cited passage gives at least one sentence: the one that is quoted, else the one that shares the most. */
function sentencesWithin(
  { passages, quotes = [] }: Claim,
  clues: Clue[],
  { index, letters }: IndexedSource,
): number[] {
  const ranked = rankSentences(clues);
  const cited = [...new Set(passages)].filter((id) => index.passageIds.includes(id));
  const byPassage = cited.map((id) => {
    const first = index.passageIds.indexOf(id);
    const all = Array.from({ length: index.passageIds.lastIndexOf(id) - first + 1 }, (_, at) => first + at);
    return [...new Set([...ranked.filter((position) => index.passageIds[position] === id), ...all])];
  });
  const candidates = byPassage.flat();
  const lettersAt = (at: number): string => (letters[at] ??= lettersOf(index.sentences[at] ?? ''));
  const quoted = quotes
    .map(lettersOf)
    .filter(Boolean)
    .flatMap((quote) => candidates.find((at) => lettersAt(at).includes(quote)) ?? []);
  const firsts = byPassage.flatMap(
    (own) => own.find((position) => quoted.includes(position)) ?? own[0] ?? [],
  );
  const chosen = [...new Set([...firsts, ...quoted])].slice(0, MOST_SUPPORT);
  // A quote is surer than the little that a translation shares with its source.
  return quoted.length > 0 ? chosen : coverClues(clues, candidates.slice(0, MOST_CANDIDATES), chosen);
}

/**
 * The `count` source sentences likeliest to bear on a sentence, best first. Each is followed by its neighbours,
 * which say who "she" is and what was answered.
 */
export function findExcerpts(
  sentence: string,
  count: number,
  rules: LanguageRules,
  { index, concordance, evidence }: IndexedSource,
): Excerpt[] {
  const translated = rules.language !== evidence.language;
  const clues = findClues(sentence, rules.tag(sentence).entities, concordance, translated);
  const ranked = rankSentences(clues).slice(0, MOST_CANDIDATES);
  const support = coverClues(clues, ranked);
  const withNeighbours = [...support, ...ranked].slice(0, count).flatMap((at) => [at, at - 1, at + 1]);
  return [...new Set([...support, ...withNeighbours])].flatMap((position) => {
    const [id, text] = [index.passageIds[position], index.sentences[position]];
    return id && text ? { position, id, text } : [];
  });
}
