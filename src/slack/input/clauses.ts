import { countWords } from '../../text/length.ts';
import {
  areAllOf,
  governs,
  hasRole,
  hasWords,
  isEnglish,
  type Phrase,
  phrasesIn,
  type Role,
} from './wording.ts';

// Whether one clause of a long message is said to the bot. Its words are masked markup.

/** In characters. Nothing longer is a request, which also bounds the time spent on a long text. */
export const LONGEST_REQUEST = 300;
/** In words. More than this after “summarize this”, with no stop between, is the text's first sentence. */
export const LONGEST_REMARK = 10;
const TALK: Role[] = [
  'summarize',
  'condense',
  'language',
  'length',
  'private',
  'shorter',
  'longer',
  'greeting',
  'thanks',
  'polite',
];
/** “Summary of…” and 「概要は…」 open texts too. */
const OPENS_A_TEXT = /\b(?:of|for|on)$|[要点はを]$/i;

const phrasesOf = (words: string): Phrase[] => (words.length > LONGEST_REQUEST ? [] : phrasesIn(words));

/** “Hi!”, “in 50 words, please”, 「日本語でお願いします。」 */
export function isOnlyTalk(words: string): boolean {
  const phrases = phrasesOf(words);
  return hasRole(phrases, ...TALK) && areAllOf(words, phrases);
}

/**
 * A request that says more: “summarize this for my boss”, 「料金を中心に要約して」. Texts make requests too (“Please
 * summarize the findings by Friday”), so unless it comes first, it must point at something.
 */
export function isRequest(words: string, comesFirst: boolean): boolean {
  const phrases = phrasesOf(words);
  const verb = phrases.find(({ role }) => role === 'summarize' || role === 'condense');
  if (!verb || !governs(verb, words, phrases) || OPENS_A_TEXT.test(verb.text)) return false;
  const points = phrases.some(
    (phrase) =>
      phrase.role === 'focus' ||
      (phrase.role === 'pointer' &&
        (!isEnglish(verb) || (phrase.start > verb.start && governs(phrase, words, phrases)))),
  );
  return points || (comesFirst && verb.role === 'summarize');
}

/** “Focus on the pricing.” */
export function isFocus(words: string): boolean {
  const phrases = phrasesOf(words);
  const asks = ({ role, text }: Phrase): boolean =>
    role === 'focus' && !/^(?:especially|regarding|に[つ関]|特に)/i.test(text);
  return phrases.some((phrase) => asks(phrase) && governs(phrase, words, phrases));
}

/** How much of a clause is a request that runs into the text: “summarize this The harbour was…”. */
export function requestAtStart(words: string): number {
  const run: Phrase[] = [];
  for (const phrase of phrasesIn(words.slice(0, LONGEST_REQUEST))) {
    // A text may itself open with “This article” or 「この記事」.
    const couldOpenText =
      /^\p{Lu}\p{Ll}/u.test(phrase.text) ||
      phrase.role === 'filler' ||
      (phrase.role === 'pointer' && (hasRole(run, 'pointer') || !isEnglish(phrase)));
    if (hasWords(words.slice(run.at(-1)?.end ?? 0, phrase.start))) break;
    if (couldOpenText && hasRole(run, 'summarize', 'condense') && phrase.role !== 'language') break;
    run.push(phrase);
  }
  const verb = run.find(({ role }) => role === 'summarize' || role === 'condense');
  const asks =
    hasRole(run, 'summarize') ||
    (verb &&
      !OPENS_A_TEXT.test(verb.text) &&
      hasRole(run, 'pointer', 'polite', 'length', 'language', 'private'));
  return asks ? (run.at(-1)?.end ?? 0) : 0;
}

/** Whether what follows a request's first words reads as a sentence of its own. */
export function runsIntoText(words: string): boolean {
  const rest = words.slice(requestAtStart(words));
  return rest !== words && (/^[\s,–—-]*[\p{Lu}\p{Lo}"“「]/u.test(rest) || countWords(rest) > LONGEST_REMARK);
}

/** How much of a clause is a request that the text runs into: “…for the night summarize this please”. */
export function requestAtEnd(words: string): number {
  const ending = words.slice(-LONGEST_REQUEST);
  const phrases = phrasesIn(ending);
  const at = phrases.findIndex(
    ({ start, role }) =>
      role !== 'filler' && /\s/.test(ending.charAt(start - 1)) && areAllOf(ending, phrases, start),
  );
  const start = phrases[at]?.start;
  if (start === undefined || /\b(?:to|will|would|not|and|they|we|i)\s+$/i.test(ending.slice(0, start)))
    return 0;
  return hasRole(phrases.slice(at), 'summarize') ? ending.length - start : 0;
}
