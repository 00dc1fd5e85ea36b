import { SPACELESS } from './length.ts';
import type { Span } from './span.ts';

/** The unit of matching: a word, or two neighbouring characters where the script doesn't mark words. */
export interface Term extends Span {
  /** The same for spellings that differ only in case, accents, width or ending. */
  key: string;
}

// Korean has spaces, but its particles cling to the word.
const PAIRED = String.raw`\p{sc=Han}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`(?![${SPACELESS}\p{sc=Hangul}])[\p{L}\p{M}]`;
const RUN = new RegExp(
  String.raw`([${PAIRED}]{1,200})|\p{sc=Hiragana}{1,200}|[\p{sc=Katakana}ーｰﾞﾟ]{1,200}|\p{Nd}{1,200}|\p{N}{1,200}|(?:[a-z]|${LETTER}){1,200}`,
  'gu',
);
const ENDING = /(?<=[a-z]{4})(?:[ei]?ans?|ern|ese|ish|ings?|i?ed|i?es|ia|[aeioy]s?)$|(?<=[a-z]{2}[a-rt-z])s$/;

const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being between both but by can
  could d did do does don down during each even ever every for from get go got had has have he her here him his how i if in into is
  it its just like ll m may me more most much my never no not now of off oh ok okay on one only or other our out over re
  really s said say she should so some such t than that the their them then there these they this those through to
  too uh um under up us ve very was we well were what when where which while who why will with would yeah yes you your`
    .split(/\s+/)
    .map(keyOf),
);

export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (const { 0: run, 1: paired, index } of text.matchAll(RUN)) {
    const characters = paired ? [...paired] : [];
    if (characters.length < 2) terms.push({ key: keyOf(run), start: index, end: index + run.length });
    let start = index;
    for (let at = 1; at < characters.length; at++) {
      const key = `${characters[at - 1]}${characters[at]}`;
      terms.push({ key, start, end: start + key.length });
      start += characters[at - 1]?.length ?? 0;
    }
  }
  return terms;
}

/** The keys of the terms that carry a text's meaning. */
export function contentKeys(text: string): string[] {
  return termsOf(text)
    .map(({ key }) => key)
    .filter(isContent);
}

export function isContent(key: string): boolean {
  return !FUNCTION_WORDS.has(key) && !/^\p{sc=Hiragana}/u.test(key);
}

/** Removes case, accents and width, and the marks on which katakana spellings disagree. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036fー・]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

/** A text without case, accents, spaces or punctuation. */
export function lettersOf(text: string): string {
  return fold(text).replace(/[\s\p{P}=]+/gu, '');
}

/** The endings are those of plurals, verbs and nationalities, so that Italy meets Italians. */
export function keyOf(word: string): string {
  return fold(word).replace(ENDING, '');
}
