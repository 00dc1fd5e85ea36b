import { calendarNames, otherNames } from './other-names.ts';
import { fold, keyOf, lettersOf, termsOf } from './terms.ts';

export interface KnownNames {
  /** The keys of the source's terms, and of other names for what it mentions. */
  keys: Set<string>;
  /** Where names inflect, every way in which the source's words start. */
  openings: Set<string>;
  /** The capitalized words that stand before each capitalized word, for short forms: Chris Wu for Christopher Wu. */
  givenNames: Map<string, Set<string>>;
  /** The initials of each run of capitalized words, and of each run of long words, with spaces between runs. */
  initials: string;
  acronyms: Set<string>;
  /** The source without case, spaces or punctuation. */
  letters: string;
  isLatin: boolean;
}

const CAPITALIZED_RUN =
  /\p{Lu}[\p{L}'’]{0,30}(?:(?:[ -]|\. ?| (?:of|of the|and|for|on|&) )\p{Lu}[\p{L}'’]{0,30}){1,9}/gu;
const LONG_WORD_RUN = /\b[A-Za-z]{4,20}(?:[ -][A-Za-z]{4,20}){1,9}/g;
const CAPITALIZED_PAIR = /(?<!\p{L})(\p{Lu}\p{Ll}{3,20}) (?=(\p{Lu}\p{L}{1,30}))/gu;
const SHORTEST_OPENING = 3;

export function indexNames(text: string, language: string, times: string[]): KnownNames {
  const others = [...otherNames(text), ...new Set(times.flatMap(calendarNames))].join(' ');
  const inflects = language !== 'en' && language !== 'ja';
  const openings = new Set<string>();
  for (const word of new Set(inflects ? fold(text).match(/\p{LC}{3,12}/gu) : []))
    for (let end = SHORTEST_OPENING; end <= word.length; end++) openings.add(word.slice(0, end));
  const givenNames = new Map<string, Set<string>>();
  for (const [, given = '', family = ''] of text.matchAll(CAPITALIZED_PAIR))
    givenNames.set(family, (givenNames.get(family) ?? new Set<string>()).add(given));
  const longWordRuns = (text.match(LONG_WORD_RUN) ?? []).map((run) =>
    run.replace(/\B.|[ -]/g, '').toUpperCase(),
  );
  return {
    keys: new Set(termsOf(`${text} ${others}`).map(({ key }) => key)),
    openings,
    givenNames,
    initials: [...(text.match(CAPITALIZED_RUN) ?? []).map(initialsOf), ...longWordRuns].join(' '),
    acronyms: new Set(text.match(/\b(?:[A-Z]\.?){2,8}(?!\w)/g)?.map(initialsOf)),
    letters: lettersOf(text + others),
    isLatin: text.replace(/[^a-z]+/gi, '').length > text.length / 2,
  };
}

/** Whether the source has the word `name` in some spelling. `entity` is the whole name that it belongs to. */
export function isNameKnown(name: string, entity: string, known: KnownNames): boolean {
  const letters = lettersOf(name);
  if (/\p{Lo}/u.test(name)) return known.letters.includes(letters);

  const parts = name.match(/\p{Lu}[\p{L}\p{M}]*/gu) ?? [];
  return (
    known.keys.has(keyOf(letters)) ||
    parts.every((part) => known.keys.has(keyOf(part)) || known.openings.has(openingOf(part))) ||
    isShortForm(name, entity, known) ||
    (/^(?:\p{Lu}\.?){2,}s?$/u.test(name) && known.initials.includes(initialsOf(name))) ||
    (/\p{Ll}\p{Lu}/u.test(name) && known.letters.includes(letters)) ||
    isSpelledOut(entity, known)
  );
}

/** Where names inflect, as in Praga and Pradze, only their first half is compared. */
function openingOf(word: string): string {
  return fold(word.slice(0, Math.max(SHORTEST_OPENING, word.length / 2)));
}

/** A given name may be cut short, but only before its own family name: Hal Berg is not Halvorsen of Bergen. */
function isShortForm(name: string, entity: string, known: KnownNames): boolean {
  const words = entity.split(' ');
  const fullForms = known.givenNames.get(words[words.indexOf(name) + 1] ?? '') ?? [];
  return name.length >= SHORTEST_OPENING && [...fullForms].some((full) => full.startsWith(name));
}

/** The source has only the abbreviation: "World Health Organization" for WHO. */
function isSpelledOut(entity: string, known: KnownNames): boolean {
  const initials = initialsOf(entity);
  return entity.includes(' ') && known.acronyms.has(initials);
}

function initialsOf(name: string): string {
  return name.replace(/\P{Lu}+/gu, '');
}
