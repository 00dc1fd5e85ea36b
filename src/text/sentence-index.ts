import { splitSentences } from './sentences.ts';
import { termsOf } from './terms.ts';

/** A source's sentences with their terms numbered, so that comparing them takes no string work. */
export interface SentenceIndex {
  sentences: string[];
  /** Each sentence's terms, as numbers from `vocabulary`. */
  terms: number[][];
  vocabulary: Map<string, number>;
}

export function indexSentences(text: string): SentenceIndex {
  const sentences = splitSentences(text);
  const vocabulary = new Map<string, number>();
  const terms = sentences.map((sentence) =>
    termsOf(sentence).map(({ key }) => {
      if (!vocabulary.has(key)) vocabulary.set(key, vocabulary.size);
      return vocabulary.get(key) ?? 0;
    }),
  );
  return { sentences, terms, vocabulary };
}
