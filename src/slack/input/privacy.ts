import { countWords } from '../../text/length.ts';
import { type Span, spanOf } from '../../text/span.ts';
import { LONGEST_REMARK, LONGEST_REQUEST } from './clauses.ts';
import { areAllOf, hasRole, type Phrase, phrasesIn } from './wording.ts';

// People ask for privacy in more ways than can be listed, and a wrong guess is costly in one direction only. So beside
// the `private` phrases, a hint is any word for a private route, for secrecy or for oneself alone, and any mention of
// an audience or of showing together with a word that limits it.

const english = (words: string): string => String.raw`\b(?:${words})\b`;

const ROUTE = english(
  'dms?|(?:direct|private) (?:message|msg|chat)s?|back-?channel|(?:message|msg|ping) me|(?:me|it) directly|my inbox|whisper\\w*|ephemeral\\w*|1[:-]1|1on1|one[ -]on[ -]one|personal (?:copy|message)',
);
const SECRECY = english(
  'secretly|discreet(?:ly)?|quietly(?! an? )|silently|incognito|off[ -](?:the record|channel)|(?:in|a|top|it|this|is|s) secret|under wraps|down[ -]?low|on the (?:dl|qt)|low[ -]?key|between (?:us|you (?:and|&amp;) (?:me|i)|ourselves)|hush|shh+|nda|embargoed',
);
const ONESELF = english(
  "(?:only|just|jsut) (?:\\w+ )?(?:me|myself)|(?:me|myself|mine) (?:only|alone)|(?:to|with) me(?! (?:in|like|as)\\b)|only i|(?<=(?:i'm|i am) the )only one|before (?:any(?:one|body)|every(?:one|body)|the (?:others|team))|anywhere but|my eyes|only visible|visible only|audience of one",
);
const AUDIENCE = `${english('no ?one|nobody|any(?:one|body)|every(?:one|body)|others|else|people|team|boss|manager|colleagues?|co-?workers?|clients?|guests?|gang|group|room|rest|channel|chat|here|public(?:ly)?')}|#[a-z]`;
const SHOWING = english(
  'post(?:ed|ing)|(?<!(?:this|the|a|blog) )post|shar(?:ed?|ing)|show(?:n|ing)?|publish\\w*|broadcast\\w*|visible|(?:let|to|should|can) (?:\\w+ )?see (?:it|this)|let \\w+ see|distribut\\w+|spam\\w*|clutter\\w*',
);
const LIMIT = english(
  "not|no|nope|never|nobody|no ?one|without|hid(?:e|den)|avoid|spare|skip|out of|away from|off|(?:do|does|did|should|would|must|ca|wo)n'?t(?! have to)",
);

const JA_ROUTE =
  'ダイレクトメッセージ|個チャ|耳打ち|エフェメラル|1対1|一対一|直接(?:送|ちょうだい|ください|教え|返)|裏で';
const JA_SECRECY =
  '非公開(?![化株企])|プライベート|ぷらいべーと|コッソリ|そっと|ひっそり|オフレコ|内々|ないしょ|ナイショ|内緒|内密|他言|ここだけの話|人目|伏せ[てた]|(?:秘密|ひみつ|ヒミツ)(?![のを鍵保情])';
const JA_ONESELF =
  '(?:私|わたし|あたし|僕|ぼく|自分|じぶん|小職|個人|俺|おれ|うち|あなた|こちら|こっち)に?(?:宛|あて|専用|用(?![のを])|限[定り]|だけ|のみ|のほうに|の方に)|(?:一人|ひとり)で';
const JA_AUDIENCE = 'みんな|皆|全員|全体|他の|ほかの|周り|誰に|だれに|チャンネル|チーム|メンバー|上司';
const JA_SHOWING = '公開|投稿|共有|表示|見せ|見え|見られ|知られ|出さ|出し|流さ|載せ|貼ら|晒さ|バレ|ばれ';
const JA_LIMIT = 'ない|なく|なし|無し|ずに?|禁止|NG|不可|ません|やめ|まずい|困|控え|遠慮|不要';

const HINT = new RegExp(
  [
    ROUTE,
    SECRECY,
    ONESELF,
    `${LIMIT}.{0,30}(?:${AUDIENCE}|${SHOWING})|(?:${AUDIENCE}).{0,20}${LIMIT}|^\\W*(?:nobody|no ?one|hide)\\b`,
    JA_ROUTE,
    JA_SECRECY,
    JA_ONESELF,
    `(?:${JA_SHOWING}).{0,4}(?:${JA_LIMIT})|(?:${JA_AUDIENCE})[^、。]{0,12}(?:${JA_LIMIT})`,
  ].join('|'),
  'iu',
);
/** Up to a mark, “and” or “but”, except in “1:1”, “you and me” and “anywhere but here”. */
const CLAUSE = /(?:(?!(?<!anywhere) (?:and|but) (?!me\b|i\b))(?:[^\n,;:.!?、。]|:(?=\d)))+/gi;
/** Marks a clause as said to someone, where a text's own sentence or headline would tell of something. */
const ADDRESSED =
  /\b(?:i|me|my|mine|us|you|u|this|it|pls|plz|please|channel|tl;?dr|summ\w+)\b|[ぁ-ん][^ぁ-ん。]{0,4}$|(?:[てでねよ]|ください|ます|たい)。/i;
const COMMANDS = /^\W*(?:dm|pm|do ?n[o']?t|no|not|nobody|only|just|keep|hide|leave|secretly|off)\b/i;
const IMPERSONAL_SENTENCE = /^\s*(?!Please|Do|.*\b(?:I|me|my|you)\b)[A-Z].*\.\s*$/s;
const REPORTS = /\b(?:said|says|told|added)\b|^\W*["“'`「]|["”'」]\W*$|と(?:述べ|語っ|話し|いう)/;

/** In words. */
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
    /\b(?:pls|plz|dm)\b|(?:[てで]|ください|たくない)[。\s]*$/i.test(words)
  );
}

/** Whether one of a text's first or last sentences hints at privacy, and is said to someone rather than reported. */
export function hintsAtEdge(words: string): boolean {
  const length = countWords(words);
  const isAddressed = ADDRESSED.test(words.trim()) || COMMANDS.test(words) || length <= 3;
  const isProse = REPORTS.test(words) || (length > LONGEST_REMARK && IMPERSONAL_SENTENCE.test(words));
  return length <= LONGEST_PLEA && isAddressed && !isProse && hintsAtPrivacy(words);
}

/** “Keep this between us” near a text's edge, and “summarize it privately” anywhere, but not “he privately admitted”. */
export function asksForPrivacy(words: string, isNearEdge: boolean): boolean {
  if (!isNearEdge && !/summar|tl;?dr|要約/i.test(words)) return false;
  return [words.slice(0, LONGEST_REQUEST), words.slice(-LONGEST_REQUEST)].some((part) => {
    const phrases = phrasesIn(part);
    const isAddressed =
      hasRole(phrases, 'summarize', 'condense', 'polite') ||
      /\b(?:me|my|us|you|this|it)\b|[てで][。\s]*$/i.test(part) ||
      countWords(part) <= LONGEST_REMARK;
    const standsAtEnd = ({ start, end }: Phrase): boolean =>
      areAllOf(part, phrases, 0, start) || areAllOf(part, phrases, end);
    return phrases.some((phrase) => phrase.role === 'private' && (isAddressed || standsAtEnd(phrase)));
  });
}
