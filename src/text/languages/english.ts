import { createRequire } from 'node:module';
import type compromise from 'compromise/two';
import { joinSpans, type Span } from '../span.ts';
import { isCommonWord, isRareCountNoun } from './english-words.ts';
import { opensSentence } from './generic.ts';
import type { LanguageRules, Tagged } from './rules.ts';

// The CommonJS build is one file, and loads in a fraction of the time of the ES modules.
const nlp: typeof compromise = createRequire(import.meta.url)('compromise/two');
const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, unknown> } }).one;

interface Word extends Span {
  text: string;
  tags: Set<string>;
}

// LRB and RRB are the brackets of Penn Treebank tokenization, which news corpora are often left in.
const NEVER_NAMES =
  /^(?:I|It|We|They|The|This|A|An|Mrs?|Ms|Miss|Dr|Sir|Prof|Professor|President|CEO|TV|OK|-?[LR][RS]B-?)\.?$/;
const TIME_UNITS =
  /^(?:second|minute|hour|day|night|week|weekend|month|season|year|decade|centur(?:y|ie))s?$/;
const NAME_TAGS = /Name|Person|Place|City|Country|Region|Organization|SportsTeam|Demonym|ProperNoun/;
const NAME_GLUE = /^(?:[ -]| (?:of|of the|de|da|del|van|von|bin|al|&) )$/;

export const englishRules: LanguageRules = { language: 'en', seesNames: true, tag };

/** One pass that joins runs of names, numbers and dates. compromise's own `topics` finds half as many. */
function tag(text: string): Tagged {
  const words = readWords(text);
  const names = words.filter((word, at) => isName(text, word, words[at - 1], words[at + 1]));
  const numbers = words.filter((word, at) => !names.includes(word) && isQuantity(word, words[at - 1]));
  const pointers = names.filter(onlyPointsBack);
  const isPointer = (run: Span): boolean =>
    pointers.some(({ start, end }) => start === run.start && end === run.end);
  const runs = [
    ...joinSpans(text, names, NAME_GLUE).filter((run) => !isPointer(run)),
    ...joinSpans(text, numbers, /^[ -]$/),
  ];
  return {
    entities: joinSpans(text, [...runs, ...bridges(text, names)]),
    uncounted: joinSpans(text, names, NAME_GLUE).filter(isPointer),
    names: [
      ...names.filter((word) => !/^[JS]r\.?$/.test(word.text)),
      ...numbers.filter((word) => /^\p{Lu}/u.test(word.text) && isCalendarName(word)),
      // The paper's tagger doesn't count this title, but a summary mustn't invent it.
      ...words.filter((word) => word.text === 'CEO'),
    ],
  };
}

/** The gaps inside "August 30, 1942", "Apollo 11" and "2012 Olympics", each of which is one entity. */
function bridges(text: string, names: Word[]): Span[] {
  const dates = [...text.matchAll(/(?<=[A-Z][a-z]{2,8}\.? \d\d?), (?=\d{4}\b)/g)];
  return [
    ...dates.map(({ index }) => ({ start: index, end: index + 2 })),
    ...names.flatMap(({ start, end }) => [
      ...(/^ \d{1,4}(?![\w%-]|[.,:]\d)/.test(text.slice(end, end + 8)) ? [{ start, end: end + 1 }] : []),
      ...(/\b(?:19|20)\d\d $/.test(text.slice(Math.max(0, start - 6), start))
        ? [{ start: start - 1, end }]
        : []),
    ]),
  ];
}

function readWords(text: string): Word[] {
  const words: Word[] = [];
  let cursor = 0;
  for (const term of nlp(text).termList()) {
    const start = term.text ? text.indexOf(term.text, cursor) : -1;
    if (start < 0) continue;
    cursor = start + term.text.length;
    const bare = term.text.replace(/['’](?:s|ve|re|ll|d|m)?$|n['’]t$/, '');
    const mark = text.charAt(cursor);
    const keepsMark = mark === '%' || (mark === '.' && /^(?:\p{Lu}|St|Mt)$/u.test(bare));
    words.push({
      text: bare,
      start,
      end: start + bare.length + Number(keepsMark),
      tags: term.tags ?? new Set(),
    });
  }
  return words;
}

function isName(text: string, word: Word, before: Word | undefined, next: Word | undefined): boolean {
  const { tags } = word;
  if (!/^[\p{L}.-]{0,12}\p{Lu}/u.test(word.text) || NEVER_NAMES.test(word.text) || isCalendarName(word))
    return false;
  if (/.\p{Lu}/u.test(word.text)) return true;
  if (!opensSentence(text, word.start)) return !opensListItem(word, before, next);

  // The capital says nothing here, and the tagger takes any noun before a name for a first name.
  if (!isCommonWord(word.text) || isListedName(word)) return true;
  // A common noun that can be counted would need "a" or "the" here.
  if (isRareCountNoun(word.text) && (next?.tags.has('Verb') || tags.has('Possessive'))) return true;
  const beginsName = (tags.has('Place') || tags.has('Organization')) && /^\p{Lu}/u.test(next?.text ?? '');
  return (
    beginsName || [...text.matchAll(/(?<=[\p{L},] )\p{Lu}\p{Ll}+/gu)].some(([other]) => other === word.text)
  );
}

/** Items of a list that were run together, as in "silver plates Rare books": an adjective straight after a noun. */
function opensListItem(word: Word, before: Word | undefined, next: Word | undefined): boolean {
  if (!before?.tags.has('Noun') || before.end + 1 !== word.start || !next || !/^\p{Ll}/u.test(next.text))
    return false;
  // After a given name or a title, Young is a family name.
  if (['FirstName', 'Honorific', 'Actor'].some((tag) => before.tags.has(tag)) || !isCommonWord(word.text))
    return false;
  return nlp(`${word.text.toLowerCase()} ${next.text}`).has('^#Adjective #Noun') && !isListedName(word);
}

/** A common word on its own, such as "the Trust", mostly points back at an entity instead of being one. */
function onlyPointsBack(word: Word): boolean {
  return /^.\p{Ll}+$/u.test(word.text) && isCommonWord(word.text) && !isListedName(word);
}

function isListedName({ text }: Word): boolean {
  const lowercase = text.toLowerCase();
  return Object.hasOwn(lexicon, lowercase) && NAME_TAGS.test(String(lexicon[lowercase]));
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
