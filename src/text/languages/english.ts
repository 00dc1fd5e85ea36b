import { createRequire } from 'node:module';
import type compromise from 'compromise/two';
import { joinSpans, type Span } from '../span.ts';
import { opensSentence } from './generic.ts';
import type { LanguageRules, Tagged } from './rules.ts';

// The CommonJS build is one file, and loads in a fraction of the time of the ES modules.
const nlp: typeof compromise = createRequire(import.meta.url)('compromise/two');
const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, unknown> } }).one;

interface Word extends Span {
  text: string;
  tags: Set<string>;
}

const TITLES = /^(?:I|I['’]\w+|The|A|An|Mrs?|Ms|Miss|Dr|Sir|Prof|Professor|President|CEO|TV|OK)\.?$/;
const TIME_UNITS =
  /^(?:second|minute|hour|day|night|week|weekend|month|season|year|decade|centur(?:y|ie))s?$/;
const NAME_GLUE = /^(?:[ -]| (?:of|of the|de|da|del|van|von|bin|al|&) |\. )$/;
const NUMBER_GLUE = /^[ -]?$/;
const COMMON_ENDING = /(?:ing|ed|ly|tion|sion|ment|ness|ity|ous|ive|al|ance|ence|ism|ists?|able|ful)s?$/;

export const englishRules: LanguageRules = { language: 'en', seesNames: true, tag };

function tag(text: string): Tagged {
  const words = readWords(text);
  const names = words.filter((word) => isName(text, word));
  const numbers = words.filter((word, at) => !names.includes(word) && isQuantity(word, words[at - 1]));
  return {
    entities: [...joinSpans(text, names, NAME_GLUE), ...joinSpans(text, numbers, NUMBER_GLUE)].sort(
      (a, b) => a.start - b.start,
    ),
    names: [...names, ...numbers.filter((word) => /^\p{Lu}/u.test(word.text) && isCalendarName(word))],
  };
}

function readWords(text: string): Word[] {
  const words: Word[] = [];
  let cursor = 0;
  for (const term of nlp(text).termList()) {
    const start = term.text ? text.indexOf(term.text, cursor) : -1;
    if (start < 0) continue;
    cursor = start + term.text.length;
    const bare = term.text.replace(/['’]s?$/, '');
    words.push({ text: bare, start, end: start + bare.length, tags: term.tags ?? new Set() });
  }
  return words;
}

function isName(text: string, word: Word): boolean {
  const { tags } = word;
  if (!/^[\p{L}.-]{0,12}\p{Lu}/u.test(word.text) || TITLES.test(word.text) || isCalendarName(word))
    return false;
  if (/.\p{Lu}/u.test(word.text) || !opensSentence(text, word.start)) return true;
  if (tags.has('ProperNoun') || tags.has('Demonym')) return true;
  return tags.has('Noun') && !tags.has('Plural') && !isCommonWord(word.text.toLowerCase());
}

function isCommonWord(word: string): boolean {
  return Object.hasOwn(lexicon, word) || COMMON_ENDING.test(word);
}

function isCalendarName({ tags }: Word): boolean {
  return tags.has('Month') || tags.has('WeekDay');
}

function isQuantity(word: Word, before: Word | undefined): boolean {
  if (/\d/.test(word.text) || word.tags.has('Value') || isCalendarName(word)) return true;
  if (/^(?:today|tomorrow|yesterday|tonight)$/i.test(word.text)) return true;
  if (word.text === 'old') return before?.text === 'year';
  return (
    TIME_UNITS.test(word.text) &&
    (before?.tags.has('Value') || /^(?:last|next|this)$/i.test(before?.text ?? ''))
  );
}
