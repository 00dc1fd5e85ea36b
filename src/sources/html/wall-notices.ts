import type { FailureCode } from '../../phrases/failures.ts';

export interface Wall {
  code: FailureCode;
  /** What such a wall says to its reader. An article about the same subject doesn't talk like this. */
  notice: RegExp;
  /** Marks the wall's other paragraphs. */
  smallPrint?: RegExp;
  /** With this many words besides the wall's own, the page has an article. */
  enoughWords: number;
}

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

export const TEASER_WORDS = 150;
const STRAY_WORDS = 35;

export const WALLS: Wall[] = [
  {
    code: 'wall_challenge',
    notice: anyOf(
      /(?:verify|verifying|confirm|prove|make sure|know) (?:that )?you(?: are|['’]re) (?:a human|human|not a (?:ro)?bot)/,
      /checking (?:your browser|if the site connection)|are you a (?:robot|human)|unusual (?:traffic|activity) from your/,
      /^just a moment|^attention required|^access denied|you have been blocked|complete the (?:security check|captcha)/,
      /ロボットではない|人間であることを確認|ブラウザを確認して|アクセスが(?:制限|拒否|ブロック)されました/,
    ),
    smallPrint: /\b(?:you|your|ray id|security|captcha)\b|セキュリティ|ください/i,
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_paywall',
    notice: anyOf(
      /(?:subscribe|subscription|become a (?:member|subscriber)|upgrade)\b.{0,40}\bto (?:continue|keep|read|unlock)/,
      /to (?:continue|keep) reading.{0,60}\b(?:subscri|member)|(?:continue|keep) reading.{0,40}\b(?:membership|subscription|free trial)/,
      /\bthis (?:article|story|post|content) is .{0,30}\b(?:subscribers|members)|already a (?:paid )?subscriber\?/,
      /you(?: have|['’]ve) (?:reached|read|used) .{0,40}\b(?:free (?:articles|stories)|article limit)|^members?-only story|to read the full (?:story|article)/,
      /(?:この記事|こちら|この先|続き|ここから先)は.{0,12}(?:会員|有料|購読者)|(?:会員|購読者)限定(?:記事|です)|残り[\d,０-９]+文字|続きを(?:読む|お読みいただく)には/,
    ),
    enoughWords: TEASER_WORDS,
  },
  {
    code: 'wall_consent',
    notice: anyOf(
      /\b(?:we|our partners|this (?:web)?site)\b.{0,40}\buses? .{0,20}cookies|we (?:value|care about|respect) your privacy/,
      /^(?:accept|allow|reject) (?:all|cookies)|^before you continue|\bstore and\/or access information/,
      /(?:cookie|クッキー).{0,30}(?:[使利]用し(?:てい|ており)?ます|に同意)|^すべて.{0,10}(?:同意|許可|受け入れ)/,
    ),
    smallPrint:
      /\b(?:cookies?|consent|privacy|partners|personali[sz]ed?|your (?:choices?|preferences|data|device))\b|cookie|クッキー|同意|プライバシー|個人情報/i,
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_script',
    notice: anyOf(
      /(?:enable|turn on|activate|requires?|needs?) (?:javascript|js\b)|javascript (?:is|must be|needs to be) (?:disabled|required|not|enabled|turned)|without javascript/,
      /javascript.{0,15}(?:有効に|オンに|無効に|が無効|が必要)/,
    ),
    smallPrint: /\bbrowsers?\b|ブラウザ/i,
    enoughWords: STRAY_WORDS,
  },
  {
    code: 'wall_sign_in',
    notice: anyOf(
      /\b(?:sign|log) ?in (?:to|with|or|is required)\b|(?:please|must|need to) (?:be )?(?:sign|log)(?:g?ed)? ?in\b|^(?:sign|log) ?in\b|forgot (?:your )?password/,
      /(?:ログイン|サインイン)(?:してください|が必要|して続|$)|パスワードを(?:お忘れ|忘れた)/,
    ),
    smallPrint:
      /\b(?:account|password|sign up|terms of|privacy policy)\b|アカウント|パスワード|会員登録|利用規約/i,
    enoughWords: STRAY_WORDS,
  },
];
