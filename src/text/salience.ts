import { isContent } from './terms.ts';

/**
 * How much each term tells about a text, given the keys of each of its sentences. A term gains by recurring,
 * but one that is in most sentences is the language's grammar or the text's boilerplate.
 */
export function weighTerms(sentences: string[][]): Map<string, number> {
  const weights = new Map<string, number>();
  for (const keys of sentences)
    for (const key of new Set(keys)) weights.set(key, (weights.get(key) ?? 0) + 1);
  for (const [key, count] of weights) {
    const rarity = Math.log(1 + sentences.length / count);
    const isShortWord = /^[\p{Ll}]{1,3}$/u.test(key);
    weights.set(key, isContent(key) ? Math.log(0.5 + count) * rarity * (isShortWord ? 0.5 : 1) : 0);
  }
  return weights;
}

/** How much of a text's subject a sentence carries per term. Very short sentences don't win by being short. */
export function centralityOf(keys: string[], weights: Map<string, number>): number {
  return [...new Set(keys)].reduce((sum, key) => sum + (weights.get(key) ?? 0), 0) / (keys.length + 4);
}
