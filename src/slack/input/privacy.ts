import { countWords } from '../../text/length.ts';
import { type Span, spanOf } from '../../text/span.ts';
import { areAllOf, hasRole, type Phrase, phrasesIn } from './wording.ts';

// People ask for privacy in more ways than can be listed, and a wrong guess costs little in one direction only. So
// beside the `private` phrases, any word about secrecy, direct messages or not showing something counts as a hint.

const NOT = String.raw`\b(?:not|no|never|nobody|noone|none|without|hide|avoid|stop|(?:do|does|did|should|would|must|ca|wo)n'?t)\b`;
const OTHERS = String.raw`\b(?:no ?one|nobody|any(?:one|body)|every(?:one|body)|others?|else|people|team|boss|manager|colleagues?|them)\b`;
const HINT = new RegExp(
  [
    String.raw`\b(?:dms?|(?:direct|private) (?:message|chat)s?|(?:me|it) directly|directly to me|(?:message|msg|ping) me)\b`,
    String.raw`\b(?:secretly|discreet(?:ly)?|quietly|off the record|(?:in|a|top|it|this|is|s) secret|under wraps|between (?:us|you and me)|hush|nda|embargoed)\b`,
    String.raw`\b(?:(?:only|just) (?:me|myself)|(?:me|myself) (?:only|alone))\b|\b(?:out of|off) (?:the|this) channel`,
    String.raw`${NOT}.{0,40}\b(?:post(?:ed|ing)?|shar(?:ed?|ing)|show(?:n|ing)?|publi(?:c(?:ly)?|sh\w*)|channel|visible|distribut\w+)\b`,
    String.raw`(?:(?=${NOT}).{0,30}${OTHERS}|${OTHERS}.{0,12}${NOT}).{0,30}\b(?:see(?:s|n|ing)?|know(?:s|ing)?|read(?:s|ing)?|finds? out|notic\w+)\b`,
    String.raw`\b(?:hid(?:e|den)|keep\b.{0,12}) from ${OTHERS}|\bhide (?:it|this)\b|\bnot for (?:the )?${OTHERS}`,
    'ダイレクトメッセージ|非公開|プライベート|コッソリ|オフレコ|内々|ないしょ|内緒|内密|他言|(?:秘密|ひみつ|ヒミツ)(?![のを鍵保情])',
    '(?:私|わたし|僕|自分|俺)(?:宛|あて|専用|限定|に直接)',
    '(?:公開|投稿|共有|表示|見せ|見え|見られ|知られ|出さ|出し|流さ|載せ|貼ら|バレ|ばれ)[^、。]{0,4}(?:ない|なく|なし|無し|ず|禁止|NG|不可|ません|やめ|まずい|困)',
  ].join('|'),
  'iu',
);
const CLAUSE = /(?:(?! (?:and|but) )[^\n,;:.!?、。])+/g;
/** Marks a clause as said to someone, where a text's own sentence or headline would tell of something. */
const ADDRESSED =
  /\b(?:me|my|us|you|this|it|pls|plz|please)\b|(?:[てで]|ください|たくない|ほしい|ように|禁止)[。\s]*$/i;
const COMMANDS = /^\W*(?:dm|pm|do ?n[o']?t|no|not|only|just|keep|hide|secretly|off the record)\b/i;

/** In characters and in words. */
const LONGEST_REQUEST = 300;
const LONGEST_REMARK = 10;
const LONGEST_PLEA = 20;

const hintsAtPrivacy = (words: string): boolean => HINT.test(words.slice(0, LONGEST_REQUEST));

/** The clauses that hint at privacy, in masked words that are said to the bot. “Focus on DMs” is none. */
export function privacyPleasIn(words: string, phrases: Phrase[]): Span[] {
  return [...words.matchAll(CLAUSE)].map(spanOf).filter(({ start, end }) => {
    const own = phrases.filter((phrase) => phrase.start >= start && phrase.end <= end);
    // A listed phrase says where the plea ends, so the words beside it can still be a focus.
    return !hasRole(own, 'focus', 'private') && hintsAtPrivacy(words.slice(start, end));
  });
}

/** Whether a text's first clause is a plea for privacy, and so no part of the text. */
export function isPrivacyPlea(words: string): boolean {
  return (
    hintsAtPrivacy(words) &&
    countWords(words) <= LONGEST_PLEA &&
    /\b(?:me|pls|plz|dm)\b|(?:[てで]|ください|たくない)[。\s]*$/i.test(words)
  );
}

/** “Keep this between us” near a text's edge, and “summarize it privately” anywhere, but not “he privately admitted”. */
export function asksForPrivacy(words: string, isNearEdge: boolean): boolean {
  if (!isNearEdge && !/summar|tl;?dr|要約/i.test(words)) return false;
  return [words.slice(0, LONGEST_REQUEST), words.slice(-LONGEST_REQUEST)].some((part) => {
    const phrases = phrasesIn(part);
    const length = countWords(part);
    const isAddressed = hasRole(phrases, 'summarize', 'condense', 'polite') || ADDRESSED.test(part);
    const standsAtEnd = ({ start, end }: Phrase): boolean =>
      areAllOf(part, phrases, 0, start) || areAllOf(part, phrases, end);
    const isShort = length <= LONGEST_REMARK;
    return (
      phrases.some(
        (phrase) => phrase.role === 'private' && (isAddressed || isShort || standsAtEnd(phrase)),
      ) ||
      (length <= LONGEST_PLEA && (isAddressed || length <= 3 || COMMANDS.test(part)) && hintsAtPrivacy(part))
    );
  });
}
