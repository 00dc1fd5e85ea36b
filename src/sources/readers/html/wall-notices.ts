import type { FailureCode } from '../../../phrases/failures.ts';

export interface Wall {
  code: FailureCode;
  /** A sentence that such a wall says to its reader. An article about the same subject doesn't talk like this. */
  notice: RegExp;
  /** Marks the wall's other sentences. */
  smallPrint?: RegExp;
  /** With this many words besides the wall's own, the page has an article. */
  enoughWords: number;
}

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

export const TEASER_WORDS = 150;
export const STRAY_WORDS = 30;

export const CONSENT_NOTICE = anyOf(
  /^(?:we|this (?:web)?site|our (?:web)?site)\b.{0,60}\buses? .{0,20}cookies|^we (?:value|care about|respect) your privacy/,
  /^(?:accept|allow|reject) (?:all|cookies)|^before you continue|\bstore and\/or access information/,
  /(?:当|本|この)(?:ウェブ|web)?サイト.{0,60}(?:cookie|クッキー).{0,30}[使利]用|^すべて.{0,10}(?:同意|許可|受け入れ)/,
);

export const PAYWALL_NOTICE = anyOf(
  /^(?:please )?(?:subscribe|become a|upgrade|start your)\b.{0,40}\bto (?:continue|keep reading|unlock|read (?:the|this|on))/,
  /^to (?:continue reading|keep reading|read the (?:full|rest)).{0,60}\b(?:subscri|member|sign|log|register)/,
  /^(?:continue|keep) reading.{0,40}\b(?:membership|subscription|free trial)|^already a (?:paid )?subscriber\?/,
  /^this (?:article|story|post|content) is .{0,30}\b(?:subscribers|members)|^members?-only story/,
  /^you(?: have|['’]ve) (?:reached|read|used) .{0,40}\b(?:free (?:articles|stories)|article limit)/,
  /(?:この記事|こちら|この先|続き|ここから先)は.{0,12}(?:会員|有料|購読者)|(?:会員|購読者)限定(?:記事|コンテンツ)?(?:です|とな)/,
  /残り[:：]? ?[\d,０-９]+ ?文字|続きを(?:読む|お読みいただく|ご覧いただく)には/,
);

/** The title of a page that is only there to take a password. */
export const SIGN_IN_TITLE =
  /^(?:please |member |account |customer )?(?:(?:sign|log)[ -]?(?:in|on)|welcome back)\b|^(?:会員)?(?:ログイン|サインイン)/i;

export const WALLS: Wall[] = [
  {
    code: 'wall_challenge',
    notice: anyOf(
      /(?:verify|verifying|confirm|prove|make sure|know) (?:that )?you(?: are|['’]re) (?:a human|human|not a (?:ro)?bot)/,
      /checking (?:your browser|if the site connection)|are you a (?:robot|human)|unusual (?:traffic|activity) from your/,
      /^(?:just a moment|attention required|access denied|pardon our interruption)|you have been blocked/,
      /complete the (?:security check|captcha)|enable javascript and cookies to continue/,
      /ロボットではない|人間であることを確認|ブラウザを確認して|アクセスが(?:制限|拒否|ブロック)されました/,
    ),
    smallPrint: /\b(?:you|your|ray id|security|captcha)\b|セキュリティ|ください/i,
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_paywall',
    notice: PAYWALL_NOTICE,
    enoughWords: TEASER_WORDS,
  },
  {
    code: 'wall_consent',
    notice: CONSENT_NOTICE,
    smallPrint: anyOf(
      /^(?=.*\b(?:we|our|you|your)\b).*\b(?:consent|privacy|partners|personali[sz]\w+|choices|preferences|accept|reject|agree)\b/,
      /\b(?:these|necessary|essential|analytics|advertising|marketing|functional|performance) cookies/,
      /同意|プライバシーポリシー|(?:cookie|クッキー) ?(?:ポリシー|の?設定)/,
      // The list of purposes, whose items aren't sentences.
      /[^.。"”」]$/,
    ),
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_script',
    notice: anyOf(
      /(?:^|please |need to |must )(?:enable|turn on|activate) (?:javascript|js\b)|^(?:this|our)\b.{0,30} (?:requires|needs) javascript/,
      /javascript (?:is|must be|needs to be) (?:disabled|required|not (?:enabled|available)|enabled|turned)|without javascript enabled/,
      /javascript.{0,15}(?:有効に|オンに|無効に|が無効|が必要)/,
    ),
    smallPrint: /\bbrowsers?\b|ブラウザ/i,
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_sign_in',
    notice: anyOf(
      /\b(?:sign|log) ?in (?:or .{1,25} )?(?:to (?:continue|view|read|see|access|your)|is required|required)\b/,
      /(?:please|you must|you need to) (?:be )?(?:sign|log)(?:g?ed)? ?in\b|^(?:sign|log) ?in (?:to|with)\b|^forgot (?:your )?password/,
      /(?:ログイン|サインイン)(?:してください|が必要|して続)|パスワードを(?:お忘れ|忘れた)/,
    ),
    smallPrint: /\b(?:an account|password|sign up|terms of|privacy policy)\b|パスワード|会員登録|利用規約/i,
    enoughWords: STRAY_WORDS,
  },
];
