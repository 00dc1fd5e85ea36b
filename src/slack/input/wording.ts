import { findLanguage } from '../../options.ts';
import { type Span, spanOf } from '../../text/span.ts';

// The phrases that people use to talk to the bot, in English and Japanese. They are matched in masked markup.

const any = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

/** English phrases are whole words. Japanese has no spaces to go by. */
const english = (...patterns: string[]): string =>
  String.raw`(?<![\p{sc=Latin}\d'-])${any(...patterns)}(?![\p{sc=Latin}\d]|['-]\p{L})`;

const THING =
  'article|text|post|page|link|url|story|paper|document|doc|file|pdf|e-?mail|message|report|transcript|notes|one|thing|piece|passage';
const CONVERSATION = 'thread|discussion|conversation|convo|replies|chat|comments';
const FILE = 'file|pdf|doc|document|attachment|deck|slides|screenshot|image|canvas|upload';
const SUMMARY =
  'summary|summ?ery|tl;?dr|gist|recap|rundown|overview|(?:key|main) (?:points|takeaways)|short version';
const SUMMARIZE = 'sum+[ae]r+[iy][sz]e|sum (?:(?:it|this|that) )?up';
const GIVE =
  "(?:give|get|send|write|make|show|do)(?: me| us)?|i(?:'d| would) (?:like|love)|i (?:need|want)|(?:can|could|may) i (?:get|have)|what(?:'s| is| are)";
/** People often ask for a language in that language: “auf Deutsch, bitte”. */
const INTO = 'in het|in|into|to|auf|en|em|på|на';
const FOREIGN_PLEASE = "bitte|por favor|per favore|s'il (?:vous|te) pla[iî]t";
/** Any word that could name a language. A shorter one would be a code, as in “in it”. */
export const LANGUAGE_NAME = String.raw`(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{4,20}|中文|한국어)`;
/** What can follow a wish. Anything else makes it part of another phrase, as in “in Japanese markets”. */
const ENDS = String.raw`(?=[^\S\n]*(?:$|[^\p{L}\p{N} ]|(?:please|pls|plz|${FOREIGN_PLEASE}|and|in|for|so|too|instead|as well|by|via|just|only|privately|thanks|with|focus\w*|this|the following)\b))`;
/** As fast fingers spell it too. */
const PRIVATE = 'p(?:ri|ir|r)[iv]{1,2}[ai]{0,2}te?';
const JA_LANGUAGE = '(?:日本|英|中国|韓国|[ァ-ー]{2,10})語';
const JA_THING =
  '記事|文章|文書|テキスト|内容|ページ|リンク|URL|論文|資料|ファイル|PDF|メール|投稿|メッセージ|議事録|文';
const JA_PLEASE =
  '(?:[おご]?(?:願い|ねがい)(?:いた|致)?(?:します|できますか)?|ください|下さい|(?:もらえ|いただけ|頂け|くれ)(?:ますでしょうか|ますか|ませんか|ない|る)?|ほしい(?:です)?|欲しい(?:です)?|ちょうだい|おk|おけ|頼む|たのむ|よろ(?!しく))';

/** Earlier roles win where two start at the same word. */
const ROLES = {
  catchUp: any(
    english(
      'catch[ -]?(?:me |us )?up(?: on| with)?',
      "what(?: did| have|'d|'ve) i miss(?:ed)?",
      "what(?:'s| has)? happened",
      '(?:did )?anything (?:\\w+ )?happen(?:ed)?',
      'bring me up to (?:speed|date)(?: on)?',
      'fill me in(?: on)?',
    ),
    'キャッチアップ(?:して)?|(?:何|なに)[がか]あった|見逃した(?:分|もの|こと)(?:は?ある)?|未読(?:分|の?メッセージ)?を?',
  ),
  private: any(
    english(
      `${PRIVATE}l[ey]{1,2}(?! (?:held|owned|funded|run|operated))`,
      `(?:in private|confidentially|(?:keep|make) (?:it|this|that) (?:private|confidential|between us)|${PRIVATE})${ENDS}`,
      `${PRIVATE}(?= (?:${SUMMARY}|reply|answer)|[でに])`,
      '(?:just|only) (?:for|to) me(?! to)',
      '(?:for|to) (?:me|myself) (?:only|alone)',
      'for my eyes only',
      "(?:(?:it|this)(?:'s| is) )?(?:strictly )?confidential|(?:it|this)(?:'s| is) (?:private|sensitive|personal)",
      '(?:so )?(?:that )?only (?:i|me)(?: can| should)? see(?: it)?',
      '(?:dm|pm) (?:(?:it|this) (?:to )?)?me',
      '(?:send (?:it|this) )?(?:to me )?(?:by|via|in|as|over|through) (?:an? |my )?(?:dms?|direct message|private message)',
      "(?:do not|don'?t|without|never) (?:post|shar|show)\\w*(?: it| this)?(?: (?:in|to|with) (?:the|this) channel| here| publicly)?",
      'not (?:publicly|in (?:the|this) channel)',
    ),
    '(?:私|わたし|僕|自分|俺)(?:に?だけ|のみ)[にで]?(?:見えるように)?|自分用に|こっそり|(?:社外秘|部外秘|機密)(?:なので|です)?|(?:内緒|ないしょ|非公開|内密)[でに]|プライベート[でに]|個別に|(?:DM|ダイレクトメッセージ)[でに](?:送って)?',
    '(?:チャンネル|ここ|みんな|他の人)には?(?:投稿|共有|公開|表示|[出流]さ|見せ|見え)(?:し|せ)?(?:ないで|ないように|ずに?)',
  ),
  language: any(
    english(
      `(?:${INTO}) (?:plain |simple )?${LANGUAGE_NAME}`,
      `${LANGUAGE_NAME}(?= (?:${SUMMARY}|version|translation)|,? (?:please|pls|${FOREIGN_PLEASE})\\b)`,
    ),
    '用中文|中文で|한국어로|にほんごで|えいごで',
    english('in (?:jp|jpn|ja|en|eng)'),
    `(?:和|英|邦)訳(?:して|で|を)?|${JA_LANGUAGE}(?:の?(?=要約|まとめ|サマリ)|[訳版](?:して|で|を)?|に(?:して|直して|(?=翻?訳|要約|まとめ)))`,
    `${JA_LANGUAGE}でも(?=${JA_PLEASE}|要約|まとめ)`,
    // Not 英語で書かれた記事 or 中国語での性能, which describe the source.
    `${JA_LANGUAGE}で(?![のはもす]|ある|[^を、。\\s]{0,6}(?:した|する|され|かれ|れた|れる|できる|いる|った))`,
  ),
  length: any(
    english(
      String.raw`(?:in|within|under|max|at most|no more than|to) (?:(?:about|around|under|just|less than) )?~?(?:\d{1,4}|one|two|three|four|five|a) (?:words|sentences?|lines?)(?: or (?:less|fewer|so)| max)?`,
      String.raw`(?:\d{1,4}[ -]words?|(?:\d|one|two|three)[ -](?:sentence|line)s?)(?: or (?:less|fewer|so)| max)?(?:${ENDS}|(?= (?:${SUMMARY}|version)))`,
    ),
    String.raw`約?[\d一二三四五]{1,4} ?(?:文字|字|単語|語|行|文)(?:程度|くらい|ぐらい|以内|前後|ほど)?[でに](?!の)(?:して)?`,
  ),
  step: any(english(`(?:at |show )?(?:step|density) [1-5]${ENDS}`), 'ステップ[1-5](?:で|を|$)'),
  shorter: any(
    english(
      `(?:(?:make|keep) (?:it|this|that) )?(?:a (?:bit|little) |much |even )?(?:shorter|briefly|in brief|more concise|too long|shorten(?: it| this)?)(?: version)?${ENDS}`,
      "(?:make|keep) (?:it|this) (?:short|brief)|(?:not|don'?t make it) too long",
    ),
    '(?:もっと|もう少し|もうちょっと)?(?:短く|みじかく|簡潔に|短めに?で?)(?:して)?|(?:ちょっと|少し|やや)長い(?!ので|から|けど|です?[がけ])',
  ),
  longer: any(
    english(
      `(?:(?:make|keep) (?:it|this|that) )?(?:a (?:bit|little) |much |even )?(?:longer|too short|(?:in |with )?more details?|more detailed)(?: version)?${ENDS}`,
    ),
    '(?:もっと|もう少し|もうちょっと)(?:詳しく|くわしく)|(?:もっと|もう少し)?(?:長く(?:して|$)|長め[にで])',
  ),
  conversation: any(
    english(
      `what(?:'s| is| was) (?:this|the|that) (?:${CONVERSATION}) (?:all )?about`,
      `(?:(?:in|from) )?(?:(?:this|the|that|our) )(?:whole |entire )?(?:${CONVERSATION})(?: above| so far)?`,
      `(?:thread|conversation|discussion)${ENDS}`,
      '(?:everything|all(?: of)?(?: the)?(?: messages)?) (?:above|so far)',
    ),
    '(?:この|ここまでの)?(?:スレッド|スレ)(?:全体|の(?:内容|会話|議論))?(?:では|[をので])?|(?:この|ここまでの)(?:会話|議論|やり[と取]り)(?:では|[をので])?|(?:会話|議論|やり[と取]り)を|ここまでを?(?=まとめ|要約)',
  ),
  channel: any(english('(?:this|the) channel', `channel${ENDS}`), '(?:この)?チャンネル[をのでは]?'),
  earlierFile: any(
    english(
      `(?:the|that|this) (?:${FILE}) (?:above|(?:that )?(?:\\S{1,30} )?(?:just )?(?:posted|shared|uploaded|sent|attached)(?: above)?)`,
      `(?:the|that) (?:above|last|latest|previous) (?:${FILE})`,
      `(?<=(?:${SUMMARIZE}|tl;?dr) )that (?:${FILE})`,
    ),
    '(?:上記?|さっき|先ほど|直前|今|いま)(?:の|(?:投稿|共有|アップロード|アップ)(?:した|された)|貼った)(?:ファイル|PDF|資料|添付|画像|スライド)[をの]?',
  ),
  earlierPost: any(
    english(
      '(?:the|that|this) (?:link|article|url) above|(?:the|that) (?:above|last|previous) (?:link|article|url)',
    ),
    '(?:さっき|先ほど|直前)の(?:リンク|記事|URL)[をの]?|[↑⬆^]+ ?(?:これ|の(?:リンク|記事|URL))?[をの]?',
  ),
  /** A request that no text would make of its own reader. */
  summarize: any(
    english(
      SUMMARIZE,
      `(?:${GIVE})(?= (?:an?|the) (?:\\S+ ){0,2}(?:${SUMMARY}))`,
      'mind summari[sz]ing',
      'summari[sz]ed',
    ),
    `(?:要約|サマリー?)(?:を?して|を?(?=${JA_PLEASE}|よろしく)|を(?:作|出|教|書)[^て]{0,3}て)`,
  ),
  /** A request only beside a `pointer`: “recap this”, but not “recap the meeting”. */
  condense: any(
    english(
      `(?:an? |the )?(?:quick |short |brief )?(?:${SUMMARY})(?: of| for| on)?`,
      `condense|translate|boil (?:it|this) down|what(?:'s| is) (?:this|it|that) about${ENDS}|what does (?:this|it) say${ENDS}`,
    ),
    '(?:要約|要点|概要|サマリー?)(?:し|を?(?:教えて|まとめて)|[をは])?|まとめ(?:て|を)?|翻?訳して',
  ),
  pointer: any(
    english(
      `(?:this|that|these|the (?:following|above|attached))(?: (?:${THING})s?)?(?: below| above)?`,
      `the (?:${THING})(?: below| above)?`,
      'it|below|above|(?:both|all)(?: of)?(?: them| these)?|them',
    ),
    `(?:この|その|次の|つぎの|以下の|下記の|上記の|上の|こちらの|添付の)(?:${JA_THING})[をの]?|(?:これ|それ|こちら|以下|下記|上記|以上|両方|全部)[をの]?`,
  ),
  focus: any(
    english(
      '(?:with (?:a |an )?)?(?:focus(?:s?ing|ed)?|concentrat(?:e|ing)|emphasis) on',
      'focus(?=:)',
      "i(?:'m| am) (?:mostly |mainly |only )?interested in",
      'especially|regarding',
    ),
    'を?中心[にで]|に(?:注目|着目|焦点を[当あ]て|絞っ|しぼっ|フォーカス)(?:して|て)?|を重点的に|について(?:だけ)?|に関して|の観点(?:で|から)|特に',
  ),
  greeting: any(
    english(
      '(?:hi|hello|hey|hiya|howdy|yo|good (?:morning|afternoon|evening))(?:,? (?:there|cod|bot|team|all|everyone|folks))?',
      String.raw`(?<=^\W{0,9})(?:morning|afternoon|evening)(?: (?:cod|team|all|everyone|folks)|(?=[!,.]))`,
    ),
    'こんにち[はわ]|こんばん[はわ]|おはよう(?:ございます)?|お(?:疲|つか)れ(?:様|さま)?(?:です|でした)?|(?:いつも)?お世話になって(?:おり|い)ます|す[みい]ません(?:が)?|恐れ入りますが|はじめまして',
  ),
  thanks: any(
    english(
      '(?:many )?(?:thanks?(?: you| u)?|thx|tysm|ty|tia|cheers|much appreciated|appreciate (?:it|this|that))(?: a lot| so much| very much| in advance| again)?',
    ),
    '(?:どうも)?(?:ありがとう?|有り?難う)(?:ございま(?:す|した))?|助か(?:ります|りました|る|った)|どうも|感謝(?:です|します)?|サンキュー|あざっ?す',
  ),
  approval: any(
    english(
      'great|nice|cool|perfect|awesome|amazing|excellent|brilliant|ok(?:ay)?|got it|(?:good|nice|great) (?:job|bot|one|work)|well done|love it|lol|wow|helpful|makes sense|noted',
    ),
    '(?:了解|承知)(?:です|しました)?|(?:わか|分か)りました|なるほど|いいね|すごい|完璧|便利|(?:わか|分か)りやすい',
  ),
  polite: any(
    english(
      'please|pls|plz|kindly|(?:can|could|would|will) (?:you|u)',
      FOREIGN_PLEASE,
      "i(?:'d| would) like you to|i (?:need|want) you to|help me|for (?:me|us)|real quick|when you (?:can|get a chance)|if (?:you can|possible)",
    ),
    `[をで]?(?:よろしく|宜しく)?${JA_PLEASE}|よろしく`,
  ),
  /** Says nothing at the edge of a phrase, but may matter inside one. */
  filler: any(
    english(
      '(?:have|take) a look(?: at)?|look at|check (?:(?:it|this) )?out|worth (?:a read|reading)|(?:an? )?(?:interesting|good|great) (?:read|article)|(?:what|how) about',
      "interesting|thoughts|what do you think|fyi|cc|here(?:'s| is)?|and|also|then|but|just|now|again|too|instead|about|on|do(?= (?:it|this|that)\\b)|read|see|reply|answer|version|cod",
    ),
    '教えて|見て|読んで|読みたい|参考までに?|ちょっと|あと|もう一度|です|[をでねよ]$',
  ),
};

export type Role = keyof typeof ROLES;

export interface Phrase extends Span {
  role: Role;
  text: string;
}

/** More than forty words can hold. It bounds the work on a message without spaces. */
const MAX_PHRASES = 100;

const PATTERNS = Object.entries(ROLES).map(([role, pattern]) => ({
  role: role as Role,
  pattern: new RegExp(pattern, 'giu'),
}));

const NAME_IN_PHRASE = new RegExp(`^.+?語|${LANGUAGE_NAME}(?=[で로]?$)|^[a-z]{2}$`, 'iu');

/** The language that a `language` phrase names. Its pattern takes any word, so this is its real test. */
export function languageIn(phrase: string): string | undefined {
  if (/^(?:[和邦]訳|にほんご|in j(?:a|pn?)$)/i.test(phrase)) return 'ja';
  if (/^(?:英訳|えいご|in eng?$)/i.test(phrase)) return 'en';
  const name = NAME_IN_PHRASE.exec(phrase)?.[0] ?? '';
  return phrase === 'polish' || phrase === 'to polish' ? undefined : findLanguage(name);
}

const STARTS_WITH_INTO = new RegExp(`^(?:${INTO}) `, 'iu');
const WISH_ENDS = new RegExp(`^${ENDS}`, 'iu');

/** “In Japanese” must also end there, or run into a text that starts with a capital. */
function namesLanguage({ 0: text, index, input }: RegExpExecArray): boolean {
  const after = input.slice(index + text.length, index + text.length + 40);
  const ends = !STARTS_WITH_INTO.test(text) || WISH_ENDS.test(after) || /^ [\p{Lu}\p{Lo}]/u.test(after);
  return ends && languageIn(text) !== undefined;
}

function nextPhrase(
  { role, pattern }: (typeof PATTERNS)[number],
  words: string,
  from: number,
): Phrase | undefined {
  pattern.lastIndex = from;
  for (let match = pattern.exec(words); match; match = pattern.exec(words))
    if (role !== 'language' || namesLanguage(match)) return { role, text: match[0], ...spanOf(match) };
  return undefined;
}

/** The phrases in a few masked words, in order and without overlaps. */
export function phrasesIn(words: string): Phrase[] {
  const phrases: Phrase[] = [];
  let candidates = PATTERNS.map((pattern) => nextPhrase(pattern, words, 0));
  while (phrases.length < MAX_PHRASES) {
    const [first] = candidates.filter((phrase) => phrase !== undefined).sort((a, b) => a.start - b.start);
    if (!first) break;
    phrases.push(first);
    candidates = PATTERNS.map((pattern, at) => {
      const candidate = candidates[at];
      return candidate && candidate.start < first.end ? nextPhrase(pattern, words, first.end) : candidate;
    });
  }
  return phrases;
}

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Whether nothing but these phrases stands between two positions. */
export function areAllOf(words: string, phrases: Phrase[], from = 0, to = words.length): boolean {
  const inside = phrases.filter(({ start, end }) => start >= from && end <= to);
  const starts = [from, ...inside.map(({ end }) => end)];
  return starts.every((start, index) => !hasWords(words.slice(start, inside[index]?.start ?? to)));
}

export const hasRole = (phrases: Phrase[], ...roles: Role[]): boolean =>
  phrases.some(({ role }) => roles.includes(role));

/** Whether it follows English word order, as “en français” does too. */
export const isEnglish = ({ text }: Phrase): boolean =>
  !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);

/** Whether a phrase governs its clause: in English by starting it, and in Japanese by ending it. Other phrases aside. */
export function governs(phrase: Phrase, words: string, phrases: Phrase[]): boolean {
  return isEnglish(phrase)
    ? areAllOf(words, phrases, 0, phrase.start)
    : areAllOf(words, phrases, phrase.start);
}
