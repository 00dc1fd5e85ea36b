import { findNumbers } from './numbers.ts';
import { restatements } from './restatements.ts';
import type { SentenceIndex } from './sentence-index.ts';
import { soundOf } from './sounds.ts';
import { overlaps, type Span } from './span.ts';
import { withSpokenNumbers } from './spoken-numbers.ts';
import { isContent, termsOf } from './terms.ts';

/** The positions of the source sentences that hold each word, each number's value and each word's sound. */
export interface Concordance {
  sentenceCount: number;
  words: Map<string, Set<number>>;
  numbers: Map<number, Set<number>>;
  sounds: Map<string, Set<number>>;
}

/** A word or number of a summary sentence that the source has too. */
export interface Clue {
  holders: Set<number>;
  /** Higher for what is rare in the source, and for names and numbers. */
  weight: number;
  /** The name or number that it is part of. One word of a name stands for the rest. */
  entity: Span | undefined;
}

export const MOST_SUPPORT = 4;

const ENTITY_WEIGHT = 2;
/** Among sentences that add as much, this prefers one that is also about the rest. */
const REPEAT_WEIGHT = 0.4;
/** What a sentence must add, as a share of all the clues, unless it adds a name or number. */
const LEAST_SHARE = 0.2;

export function buildConcordance({ sentences, terms, vocabulary }: SentenceIndex): Concordance {
  const concordance: Concordance = {
    sentenceCount: sentences.length,
    words: new Map(),
    numbers: new Map(),
    sounds: new Map(),
  };
  const keys = [...vocabulary.keys()].map((key) => (isWord(key) ? { key, sound: soundOf(key) } : undefined));
  sentences.forEach((sentence, position) => {
    const note = <Key>(holders: Map<Key, Set<number>>, key: Key | undefined): void => {
      if (key !== undefined) holders.set(key, (holders.get(key) ?? new Set<number>()).add(position));
    };
    for (const term of terms[position] ?? []) {
      note(concordance.words, keys[term]?.key);
      note(concordance.sounds, keys[term]?.sound);
    }
    for (const mention of withSpokenNumbers(sentence, findNumbers(sentence)))
      for (const value of restatements(sentence, mention)) note(concordance.numbers, value);
  });
  return concordance;
}

/** Numbers are matched by value, and in a translation a word that the source lacks is matched by sound. */
export function findClues(
  sentence: string,
  entities: Span[],
  { sentenceCount, words, numbers, sounds }: Concordance,
  translated: boolean,
): Clue[] {
  const clues = new Map<Set<number>, Clue>();
  function add(holders: Set<number> | undefined, entity: Span | undefined): void {
    if (!holders || clues.get(holders)?.entity) return;
    const weight = Math.log(1 + sentenceCount / holders.size) * (entity ? ENTITY_WEIGHT : 1);
    clues.set(holders, { holders, weight, entity });
  }
  const entityAt = (span: Span): Span | undefined => entities.find((entity) => overlaps(entity, span));

  const mentions = findNumbers(sentence);
  for (const mention of mentions) {
    const value = restatements(sentence, mention).find((other) => numbers.has(other)) ?? Number.NaN;
    add(numbers.get(value), entityAt(mention) && mention);
  }
  for (const term of termsOf(sentence)) {
    if (!isWord(term.key) || mentions.some((mention) => overlaps(mention, term))) continue;
    const alike = translated ? sounds.get(soundOf(term.key) ?? '') : undefined;
    add(words.get(term.key) ?? alike, entityAt(term));
  }
  return [...clues.values()];
}

/** The sentences that hold any clue, those that hold the most first. */
export function rankSentences(clues: Clue[]): number[] {
  const scores = new Map<number, number>();
  for (const { holders, weight } of clues)
    for (const position of holders) scores.set(position, (scores.get(position) ?? 0) + weight);
  return [...scores]
    .sort(([a, aScore], [b, bScore]) => bScore - aScore || a - b)
    .map(([position]) => position);
}

/** Adds candidates to the `chosen` sentences until they hold the names, the numbers and most of the other clues. */
export function coverClues(clues: Clue[], candidates: number[], chosen: number[] = []): number[] {
  if (chosen.length >= MOST_SUPPORT) return chosen;
  const covered = clues.filter(({ holders }) => chosen.some((position) => holders.has(position)));
  const isNewEntity = ({ entity }: Clue): boolean =>
    entity !== undefined && !covered.some((other) => other.entity === entity);

  let best: { position: number; score: number } | undefined;
  for (const position of candidates) {
    const held = clues.filter(({ holders }) => holders.has(position));
    const fresh = held.filter((clue) => !covered.includes(clue));
    const addsEnough = fresh.length >= 2 && weightOf(fresh) >= weightOf(clues) * LEAST_SHARE;
    // A sentence that only repeats a name which is all over the source is about something else.
    const addsEntity = fresh.some(
      (clue) =>
        isNewEntity(clue) && (clue.holders.size <= 2 || held.some(({ entity }) => entity !== clue.entity)),
    );
    const score = weightOf(fresh) + (weightOf(held) - weightOf(fresh)) * REPEAT_WEIGHT;
    if ((addsEnough || addsEntity) && score > (best?.score ?? 0)) best = { position, score };
  }
  return best ? coverClues(clues, candidates, [...chosen, best.position]) : chosen;
}

function weightOf(clues: Clue[]): number {
  return clues.reduce((sum, { weight }) => sum + weight, 0);
}

function isWord(key: string): boolean {
  return isContent(key) && !/^\p{N}/u.test(key);
}
