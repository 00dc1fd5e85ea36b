// Seeded errors for the benchmarks of the check. They are placed by patterns alone, never by the tagger under test.

export type Kind = 'name' | 'name part' | 'katakana name' | 'number';

const WORD: Record<Kind, RegExp> = {
  name: /(?<![A-Za-z])[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*(?![A-Za-z])/g,
  'name part': /(?<![A-Za-z])[A-Z][a-z]{2,}(?![A-Za-z])/g,
  // In two parts, before a title, or before a word such as 州 that makes a place.
  'katakana name':
    /[\p{sc=Katakana}ー・]{3,}(?=氏|さん|大統領|首相|議員|選手|[州市島社])|[\p{sc=Katakana}ー]{2,}(?:・[\p{sc=Katakana}ー]{2,})+/gu,
  number: /(?<![\dA-Za-z.,])\d+(?:[.,]\d+)*/g,
};

let state = 1;

/** Picks by the Park–Miller generator, so that every run makes the same edits. */
export function pick<T>(items: T[]): T | undefined {
  state = (state * 48_271) % 2_147_483_647;
  return items[state % items.length];
}

/** A text's numbers, or its names: words with a capital inside a sentence and never without one. */
function wordsIn(text: string, kind: Kind): string[] {
  const words = [...new Set(text.match(WORD[kind]))];
  if (kind === 'number' || kind === 'katakana name') return words;
  const lowercase = new Set(text.match(/\b[a-z]+/g));
  return words.filter(
    (word) => !lowercase.has(word.toLowerCase()) && new RegExp(`[a-z,] ${word}\\b`).test(text),
  );
}

/**
 * The summary with one name or number replaced by one of `other`'s. A word that the source has too is no
 * candidate, since the rule is only that it occurs there.
 */
export function swap(summary: string, source: string, other: string, kind: Kind): string | undefined {
  const own = new Set(wordsIn(source, kind));
  const present = new Set([...(source.match(WORD[kind]) ?? []), ...(source.match(WORD['name part']) ?? [])]);
  const place = pick([...summary.matchAll(WORD[kind])].filter(([word]) => own.has(word)));
  const foreign = pick(
    wordsIn(other, kind).filter(
      (word) => !present.has(word) && !(kind === 'katakana name' && source.includes(word)),
    ),
  );
  if (!place || !foreign) return undefined;
  return summary.slice(0, place.index) + foreign + summary.slice(place.index + place[0].length);
}
