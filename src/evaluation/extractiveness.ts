import { tokenize } from '../text/tokens.ts';

export interface TokenIndex {
  tokens: string[];
  places: Map<string, number[]>;
}

const tokensOf = (text: string): string[] =>
  tokenize(text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'));

export function indexTokens(text: string): TokenIndex {
  const tokens = tokensOf(text);
  const places = new Map<string, number[]>();
  for (const [at, token] of tokens.entries()) {
    const list = places.get(token) ?? [];
    list.push(at);
    places.set(token, list);
  }
  return { tokens, places };
}

function longestRun(summary: string[], from: number, { tokens, places }: TokenIndex): number {
  let longest = 0;
  for (const place of places.get(summary[from] ?? '') ?? []) {
    let length = 1;
    while (from + length < summary.length && summary[from + length] === tokens[place + length]) length++;
    longest = Math.max(longest, length);
  }
  return longest;
}

/**
 * Covers the summary from left to right with the longest runs of tokens that the source has, and gives the
 * sum of their squared lengths per summary token (Grusky et al. 2018).
 */
export function extractiveDensity(summary: string, source: TokenIndex): number {
  const tokens = tokensOf(summary);
  let squares = 0;
  for (let at = 0; at < tokens.length; ) {
    const length = longestRun(tokens, at, source);
    squares += length ** 2;
    at += Math.max(1, length);
  }
  return squares / tokens.length;
}
