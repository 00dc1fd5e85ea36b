import { MONTHS } from './number-words.ts';
import { contentKeys, fold, keyOf, termsOf } from './terms.ts';

export interface KnownNames {
  /** The source's words, and the other names for them that a faithful summary may use. */
  keys: Set<string>;
  /** The initials of each run of capitalized words, with spaces between runs. */
  initials: string;
  /** The source without case, spaces or punctuation. */
  letters: string;
  isLatin: boolean;
  /** Whether names change their endings in the source's language, beyond what `keyOf` removes. */
  inflects: boolean;
}

/** Names for one place that share no stem. */
const ALIASES = [
  'US|U.S.|USA|United States|America|米国|アメリカ|全米|米軍',
  'UK|U.K.|United Kingdom|Britain|British|Briton|英国|イギリス',
  'Netherlands|Holland|Dutch',
  ...['France|French', 'Spain|Spanish|Spaniard', 'Wales|Welsh', 'Ireland|Irish', 'Scotland|Scottish|Scots'],
  ...['England|English', 'Denmark|Danish', 'Sweden|Swedish', 'Finland|Finnish', 'Norway|Norwegian'],
  ...['Poland|Polish', 'Greece|Greek', 'Switzerland|Swiss', 'Germany|German', 'Portugal|Portuguese'],
  ...['Belgium|Belgian', 'Thailand|Thai', 'Philippines|Filipino', 'Afghanistan|Afghan', 'Lebanon|Lebanese'],
  ...[
    '欧州|ヨーロッパ',
    '豪州|オーストラリア',
    '韓国|大韓民国',
    '中国|中華人民共和国',
    '国連|国際連合',
    '日銀|日本銀行',
  ],
].map((names) => names.split('|'));

const CAPITALIZED_RUN =
  /\p{Lu}[\p{L}'’]{0,30}(?:(?:[ -]|\. ?| (?:of|of the|and|for|on|&) )\p{Lu}[\p{L}'’]{0,30}){1,9}/gu;
const INFLECTED_STEM = 4;

export function indexNames(text: string, language: string): KnownNames {
  const keys = new Set(termsOf(text).map(({ key }) => key));
  const inflects = language !== 'en' && language !== 'ja';
  const aliases = ALIASES.filter((names) => names.some((name) => mentions(text, name))).flat();
  for (const key of [...aliases.flatMap(termsOf).map((term) => term.key), ...monthsIn(text)]) keys.add(key);
  if (inflects)
    for (const key of [...keys]) keys.add(key.slice(0, INFLECTED_STEM)).add(key.slice(0, INFLECTED_STEM - 1));
  return {
    keys,
    initials: (text.match(CAPITALIZED_RUN) ?? []).map(initialsOf).join(' '),
    letters: lettersOf(text + aliases.join('')),
    isLatin: text.replace(/[^a-z]+/gi, '').length > text.length / 2,
    inflects,
  };
}

/** Whether the source has `name` in some spelling. `entity` is the whole name that it is a word of. */
export function isNameKnown(name: string, entity: string, known: KnownNames): boolean {
  const letters = lettersOf(name);
  if (/\p{Lo}/u.test(name)) return known.letters.includes(letters);
  const stems = contentKeys(name.replace(/\p{N}/gu, ' ')).map((key) => (known.inflects ? stemOf(key) : key));
  if (known.keys.has(keyOf(letters))) return true;

  const acronym = /^(?:\p{Lu}\.?){2,}s?$/u.test(name);
  if (acronym && known.initials.includes(initialsOf(name))) return true;
  if (stems.every((key) => known.keys.has(key))) return true;
  // Another spacing: "Git Hub" for GitHub, "Mc Cain".
  if (/\p{Ll}\p{Lu}/u.test(name) && known.letters.includes(letters)) return true;
  return entity.includes(' ') && isSpelledOut(entity, known);
}

/** The source has only the abbreviation: "European Union" for EU. */
function isSpelledOut(entity: string, { keys }: KnownNames): boolean {
  const initials = initialsOf(entity).toLowerCase();
  return initials.length > 1 && contentKeys(initials).length > 0 && keys.has(initials);
}

function stemOf(key: string): string {
  return key.slice(0, key.length > INFLECTED_STEM + 1 ? INFLECTED_STEM : INFLECTED_STEM - 1);
}

function initialsOf(name: string): string {
  return name.replace(/\P{Lu}+/gu, '');
}

function lettersOf(text: string): string {
  return fold(text).replace(/[\s\p{P}=]+/gu, '');
}

function mentions(text: string, name: string): boolean {
  return /\p{Lo}/u.test(name)
    ? text.includes(name)
    : new RegExp(`\\b${name.replaceAll('.', '\\.')}${name.length < 4 ? '\\b' : ''}`).test(text);
}

/** Months and weekdays that the source shortens or writes as numbers. */
function monthsIn(text: string): string[] {
  const days = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
  const short = new Set(
    text
      .match(/\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun)\b/gi)
      ?.map((word) => word.slice(0, 3).toLowerCase()),
  );
  const numbered = new Set(
    [...text.matchAll(/\b\d{4}[-/](\d\d?)[-/]\d|\b(\d\d?)\/(\d\d?)\b/g)].flatMap((match) =>
      match.slice(1).map(Number),
    ),
  );
  return [...MONTHS, ...days]
    .filter((name, at) => short.has(name.slice(0, 3)) || (at < 12 && numbered.has(at + 1)))
    .map(keyOf);
}
