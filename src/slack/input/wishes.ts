import { MAX_FOCUS, nearestWords, type Options } from '../../options.ts';
import { CHARACTERS_PER_WORD } from '../../text/length.ts';
import { findNumbers } from '../../text/numbers.ts';
import { type Span, spanOf } from '../../text/span.ts';
import { isBareDomain, linksIn, maskMarkup, replaceMasked } from '../markup.ts';
import { optionOf } from './flags.ts';
import { privacyPleasIn } from './privacy.ts';
import { isSmallTalk } from './small-talk.ts';
import type { Split } from './split.ts';
import {
  areAllOf,
  governs,
  hasRole,
  hasWords,
  isEnglish,
  LANGUAGE_NAME,
  languageIn,
  type Phrase,
  phrasesIn,
  type Role,
} from './wording.ts';

/** What a person asks for. */
export interface Wishes {
  /** Its `focus` is markup: whatever they said that means nothing else, less small talk. */
  options: Options;
  /** All that they said that is no phrase of ours, as markup. */
  rest: string;
  /** Whether they ask for a summary, and don't just speak of one, as in “is the summary right?” */
  asksForSummary: boolean;
  /** Whether they used a phrase with any of these roles. */
  says(...roles: Role[]): boolean;
}

const ONE_NAME = new RegExp(`^(?:ja|jp|en|${LANGUAGE_NAME}|\\p{Lo}+語)$`, 'iu');
const WORDS_A_SENTENCE = 22;
/** Trimming a phrase takes time by the square of a run of spaces or marks, so a long run becomes a line break. */
const LONG_GAP = /[^\p{L}\p{N}<>@#]{40,}/gu;
/** These are cut out wherever they stand. Other phrases go only from the edges of what is left. */
const MEANINGFUL: Role[] = [
  'catchUp',
  'private',
  'language',
  'length',
  'step',
  'shorter',
  'longer',
  'summarize',
  'condense',
  'conversation',
  'channel',
  'earlierFile',
  'earlierPost',
  'focus',
];

function wordsIn(length: string): number {
  const count = findNumbers(length)[0]?.values[0] ?? 1;
  if (/字/.test(length)) return nearestWords(count / CHARACTERS_PER_WORD);
  return nearestWords(/word|語/i.test(length) ? count : count * WORDS_A_SENTENCE);
}

/** A language belongs to the summary, unless its clause is about something else: “relevant to Japanese”. */
function isWish(phrase: Phrase, words: string, phrases: Phrase[]): boolean {
  if (phrase.role !== 'language') return true;
  const start = words.slice(0, phrase.start).search(/[^\n,;.!?、。]*$/);
  const end = phrase.end + words.slice(phrase.end).search(/[\n,;.!?、。]|$/);
  const clause = phrases.filter((other) => other.start >= start && other.end <= end);
  if (!isEnglish(phrase))
    return (
      !phrase.text.endsWith('で') ||
      hasRole(clause, 'summarize', 'condense', 'polite') ||
      areAllOf(words, clause, phrase.start, end)
    );
  const before = clause.filter((other) => other.end <= phrase.start);
  if (/^to /i.test(phrase.text)) return before.some(({ text }) => /translate/i.test(text));
  if (areAllOf(words, before, start, phrase.start)) return true;
  return (
    /^(?:in|auf |e[nm] |på |на )/i.test(phrase.text) &&
    hasRole(before, 'summarize', 'condense') &&
    !hasRole(before, 'focus') &&
    !/\b(?:written|is|was|'s) $/.test(words.slice(start, phrase.start))
  );
}

/** The stretch between two positions, less the empty phrases and the punctuation at its edges. */
function trimmed(said: string, words: string, phrases: Phrase[], from: number, to: number): string {
  const inside = phrases.filter(({ start, end }) => start >= from && end <= to);
  if (areAllOf(words, inside, from, to)) return '';
  const opening = inside.findLast(({ end }) => areAllOf(words, inside, from, end));
  const closing = inside.find(({ start }) => areAllOf(words, inside, start, to));
  return said
    .slice(opening?.end ?? from, closing?.start ?? to)
    .replace(/^[\s,.:;!?、。：！？–—-]+|[\s,.:;!?、。：！？(–—-]+$/g, '');
}

/** Some words that are no phrase of ours, and whether “focus on” or the like introduces them. */
interface Remark {
  text: string;
  isIntroduced: boolean;
}

/** What is left when the meaningful phrases and the `pleas` for privacy are cut out. */
function remarksIn(said: string, words: string, phrases: Phrase[], pleas: Span[]): Remark[] {
  const breaks = [...words.matchAll(/\n|[.!?](?= )|[。!]/g)].map(spanOf);
  const meaningful = phrases.filter((phrase) => MEANINGFUL.includes(phrase.role) && !isInside(phrase, pleas));
  const cuts = [...meaningful, ...pleas, ...breaks].sort((a, b) => a.start - b.start);
  const focuses = phrases.filter(({ role }) => role === 'focus');
  return [0, ...cuts.map(({ end }) => end)]
    .map((start, index) => {
      const end = cuts[index]?.start ?? words.length;
      const isIntroduced = focuses.some((focus) =>
        isEnglish(focus) ? focus.end === start : focus.start === end,
      );
      return { text: trimmed(said, words, phrases, start, end), isIntroduced };
    })
    .filter(
      ({ text }) => hasWords(text) && !/^(?:the|an?|of|in|for|to|with|me|[のをにはがでと])$/i.test(text),
    );
}

/** The clauses of a remark that name a subject. */
function subjectIn({ text, isIntroduced }: Remark): string {
  if (isIntroduced) return text;
  const clauses = text
    .split(/(?<=, |、)/)
    .filter((clause) => !isSmallTalk(maskMarkup(clause).replace(/, $|、$/, '')));
  return clauses.join('').replace(/, $|、$/, '');
}

const isInside = ({ start, end }: Span, spans: Span[]): boolean =>
  spans.some((span) => start >= span.start && end <= span.end);

/** A person's words, without emoji or the links that they gave. Among other words, a bare domain is one too. */
function withoutLinks(said: string): string {
  const isAmongWords = hasWords(maskMarkup(said));
  return replaceMasked(said, (hidden) => {
    const [link] = linksIn(hidden);
    if (!link) return hidden.startsWith(':') ? ' ' : hidden;
    return isBareDomain(link) && isAmongWords ? (link.label ?? '') : '\n';
  });
}

/** Throws a `Failure` for a flag that is wrong. Flags win over words. */
export function wishesOf({ said: withLinks, flags, mayBePrivate }: Split): Wishes {
  const said = withoutLinks(withLinks).replace(LONG_GAP, '\n');
  const words = maskMarkup(said);
  const found = phrasesIn(words);
  const pleas = privacyPleasIn(words, found);
  // “Not for the channel” doesn't ask about the channel.
  const phrases = found.filter(
    (phrase) => isWish(phrase, words, found) && !(phrase.role === 'channel' && isInside(phrase, pleas)),
  );
  const last = (role: Role): string | undefined => phrases.findLast((phrase) => phrase.role === role)?.text;
  const [language, length, step] = [last('language'), last('length'), last('step')];
  const remarks = remarksIn(said, words, phrases, []);
  const subjects = (pleas.length > 0 ? remarksIn(said, words, phrases, pleas) : remarks).map(subjectIn);
  const focus = subjects.filter(Boolean).join(', ').slice(0, MAX_FOCUS);
  // The name of a language, and nothing else, is no subject.
  const named = ONE_NAME.test(focus) && languageIn(focus);
  const spoken: Options = {
    ...(language && { language: languageIn(language) }),
    ...(length && { words: wordsIn(length) }),
    ...(step && { step: Number(step.replace(/\D/g, '')) }),
    ...(named ? { language: named } : focus && { focus }),
    ...((mayBePrivate || pleas.length > 0 || hasRole(phrases, 'private')) && { private: true }),
  };
  return {
    options: Object.assign(spoken, ...flags.map(optionOf)),
    rest: named ? '' : remarks.map(({ text }) => text).join(', '),
    asksForSummary: phrases.some(
      (phrase) =>
        phrase.role === 'summarize' || (phrase.role === 'condense' && governs(phrase, words, phrases)),
    ),
    says: (...roles) => hasRole(phrases, ...roles),
  };
}
