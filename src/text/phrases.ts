import { joinSpans, type Span } from './span.ts';
import { contentKeys, type Term } from './terms.ts';

/**
 * Whether a text with these term keys has at least half of a phrase's content. Models declare entities in their
 * own words: only two thirds are in the article verbatim.
 */
export function hasPhrase(keys: { has(key: string): boolean }, phrase: string): boolean {
  const wanted = contentKeys(phrase);
  return wanted.length > 0 && wanted.filter((key) => keys.has(key)).length * 2 >= wanted.length;
}

/** Whether a text calls a name by its first word alone: "Delta" for "Delta Air Lines", but not "Bud's job". */
export function hasShortForm(text: string, phrase: string): boolean {
  const first = /^\p{Lu}[\p{Lu}\p{Ll}]{2,}(?=[ -])/u.exec(phrase)?.[0];
  return first !== undefined && contentKeys(first).length > 0 && text.split(/\P{LC}/u).includes(first);
}

/** The stretch of a text that has most of a phrase's words. */
export function locatePhrase(text: string, terms: Term[], phrase: string): Span | undefined {
  const wanted = new Set(contentKeys(phrase));
  const matches = terms.filter(({ key }) => wanted.has(key));
  const size = (span: Span): number =>
    matches.filter(({ start, end }) => start >= span.start && end <= span.end).length;
  return joinSpans(text, matches, /^(?:[ ,.・-]|\p{sc=Hiragana}|['’]s | (?:of|for) (?:the )?)$/u).sort(
    (a, b) => size(b) - size(a),
  )[0];
}
