import { splitSentences } from './sentences.ts';
import { termsOf } from './terms.ts';

/** A source's sentences with their terms numbered, so that comparing them takes no string work. */
export interface SentenceIndex {
  /** Each after its speaker's name, if it has one. */
  sentences: string[];
  /** Each sentence's passage, as its id: its position from 1. */
  passageIds: number[];
  /** Each sentence's terms, as numbers from `vocabulary`. */
  terms: number[][];
  vocabulary: Map<string, number>;
}

export function indexSentences(passages: { text: string; speaker?: string }[]): SentenceIndex {
  const split = passages.map(({ text, speaker }) =>
    splitSentences(text).map((sentence) => (speaker ? `${speaker}: ${sentence}` : sentence)),
  );
  const sentences = split.flat();
  const vocabulary = new Map<string, number>();
  const terms = sentences.map((sentence) =>
    termsOf(sentence).map(({ key }) => {
      if (!vocabulary.has(key)) vocabulary.set(key, vocabulary.size);
      return vocabulary.get(key) ?? 0;
    }),
  );
  return { sentences, passageIds: split.flatMap((own, at) => own.map(() => at + 1)), terms, vocabulary };
}
