export type Unit = 'words' | 'characters';

export const CHARACTERS_PER_WORD = 2.6;

/** The scripts that are written without spaces, as the inside of a character class. */
export const SPACELESS: string = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

const SPACELESS_LANGUAGES = new Set(['ja', 'zh', 'th', 'lo', 'km', 'my']);
const PIECE = new RegExp(
  `([${SPACELESS}、。「」！？，]{1,1000})|[^\\s${SPACELESS}、。「」！？，]{1,1000}`,
  'gu',
);
const BRIEF: Record<Unit, number> = { words: 40, characters: 100 };
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

export function unitOf(language: string): Unit {
  return SPACELESS_LANGUAGES.has(language) ? 'characters' : 'words';
}

/** A length in words, as a whole number of `unit`. */
export function wordsToUnit(words: number, unit: Unit): number {
  return Math.round(unit === 'words' ? words : words * CHARACTERS_PER_WORD);
}

/** Counts words, taking text written without spaces at `CHARACTERS_PER_WORD`. Bare punctuation is no word. */
export function countWords(text: string): number {
  return Math.round(exactWords(text));
}

/** `countWords` before rounding. */
export function exactWords(text: string): number {
  const { spaced, spaceless } = tally(text);
  return spaced + spaceless;
}

/** Words in scripts with spaces and without, counted until there are `enough`. */
function tally(text: string, enough = Number.POSITIVE_INFINITY): { spaced: number; spaceless: number } {
  let spaced = 0;
  let characters = 0;
  for (const [piece, spaceless] of text.matchAll(PIECE)) {
    if (spaceless) characters += countCharacters(spaceless);
    else if (LETTER_OR_DIGIT.test(piece)) spaced += 1;
    if (spaced + characters / CHARACTERS_PER_WORD >= enough) break;
  }
  return { spaced, spaceless: characters / CHARACTERS_PER_WORD };
}

/** Under 40 words, or under 100 characters in a script without spaces: too little to condense. */
export function isBrief(text: string): boolean {
  const { spaced, spaceless } = tally(text, BRIEF.words);
  if (spaced + spaceless >= BRIEF.words) return false;
  return spaced >= spaceless || countCharacters(text) < BRIEF.characters;
}

export function lengthIn(unit: Unit, text: string): number {
  return unit === 'words' ? countWords(text) : countCharacters(text);
}

function countCharacters(text: string): number {
  // Each character outside the basic plane has one low surrogate.
  return text.replace(/\s|\p{M}/gu, '').replace(/[\uDC00-\uDFFF]/g, '').length;
}
