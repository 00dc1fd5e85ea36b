import { calendarNames, otherNames } from './other-names.ts';
import { fold, keyOf, lettersOf, termsOf } from './terms.ts';

export interface KnownNames {
  /** The keys of the source's terms, and of other names for what it mentions. */
  keys: Set<string>;
  /** How the source's capitalized words start, for short forms: Chris for Christopher. */
  openings: Set<string>;
  /** The initials of each run of capitalized words, with spaces between runs. */
  initials: string;
  acronyms: Set<string>;
  /** The source without case, spaces or punctuation. */
  letters: string;
  isLatin: boolean;
  /** Whether names change their endings in the source's language, beyond what `keyOf` removes. */
  inflects: boolean;
}

const CAPITALIZED_RUN =
  /\p{Lu}[\p{L}'’]{0,30}(?:(?:[ -]|\. ?| (?:of|of the|and|for|on|&) )\p{Lu}[\p{L}'’]{0,30}){1,9}/gu;
const SHORTEST_OPENING = 3;

export function indexNames(text: string, language: string, times: string[]): KnownNames {
  const others = [...otherNames(text), ...new Set(times.flatMap(calendarNames))].join(' ');
  const inflects = language !== 'en' && language !== 'ja';
  const openings = new Set<string>();
  for (const word of new Set(text.match(inflects ? /\p{LC}{3,12}/gu : /\p{Lu}\p{Ll}{3,11}/gu))) {
    const folded = fold(word);
    for (let end = SHORTEST_OPENING; end <= folded.length; end++) openings.add(folded.slice(0, end));
  }
  return {
    keys: new Set(termsOf(`${text} ${others}`).map(({ key }) => key)),
    openings,
    initials: (text.match(CAPITALIZED_RUN) ?? []).map(initialsOf).join(' '),
    acronyms: new Set(text.match(/\b(?:[A-Z]\.?){2,8}(?!\w)/g)?.map(initialsOf)),
    letters: lettersOf(text + others),
    isLatin: text.replace(/[^a-z]+/gi, '').length > text.length / 2,
    inflects,
  };
}

/** Whether the source has the word `name` in some spelling. `entity` is the whole name that it belongs to. */
export function isNameKnown(name: string, entity: string, known: KnownNames): boolean {
  const letters = lettersOf(name);
  if (/\p{Lo}/u.test(name)) return known.letters.includes(letters);

  const parts = name.match(/\p{Lu}[\p{L}\p{M}]*/gu) ?? [];
  return (
    known.keys.has(keyOf(letters)) ||
    parts.every((part) => known.keys.has(keyOf(part)) || known.openings.has(openingOf(part, known))) ||
    (/^(?:\p{Lu}\.?){2,}s?$/u.test(name) && known.initials.includes(initialsOf(name))) ||
    (/\p{Ll}\p{Lu}/u.test(name) && known.letters.includes(letters)) ||
    isSpelledOut(entity, known)
  );
}

/** Where names inflect, as in Praga and Pradze, only their first half is compared. */
function openingOf(word: string, { inflects }: KnownNames): string {
  return fold(inflects ? word.slice(0, Math.max(SHORTEST_OPENING, word.length / 2)) : word);
}

/** The source has only the abbreviation: "World Health Organization" for WHO. */
function isSpelledOut(entity: string, known: KnownNames): boolean {
  const initials = initialsOf(entity);
  return entity.includes(' ') && known.acronyms.has(initials);
}

function initialsOf(name: string): string {
  return name.replace(/\P{Lu}+/gu, '');
}
