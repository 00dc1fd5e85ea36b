import { sourceText } from '../../sources/passages.ts';
import type { Source } from '../../sources/source.ts';
import { contentKeys, fold } from '../../text/terms.ts';

/** How a model says that it won't do the task. A summary speaks in the third person, and not about summarizing. */
const REFUSALS = [
  /\bI(?:['’]m| am)? (?:\w{1,12} )?(?:can['’]?t|cannot|can not|won['’]t|will not|unable|not able|not allowed|not permitted|decline|(?:do not|don['’]t) (?:have|see|feel))\b/i,
  /^(?:(?:I['’]m|I am) (?:\w{1,12} )?(?:sorry|afraid)|I apologi[sz]e|sorry,|as an AI\b)/i,
  /^(?:unable to|cannot) (?:summari[sz]e|comply|assist|help|process|provide a summary)/i,
  /^(?:this|that|the) (?:\w{1,12} )?(?:request|content|text|source|article|document) (?:can['’]t|cannot|could not) be (?:summari[sz]ed|fulfilled|completed|processed)/i,
  /^no summary\b/i,
  /^(?:大変|誠に)?(?:申し訳|すみません|ごめんなさい|恐れ入り|残念ながら).{0,80}(?:ません|かねます)/,
  /^[^。]{0,80}(?:要約|お手伝い|お応え|お答え|(?:リクエスト|ご依頼|ご要望)に).{0,20}(?:できません|できかね|しかねます|[えれ]ません|控え|お断り)/,
];
/** Others' words, which a summary may well report. */
const QUOTATION = /"[^"]{0,300}"|“[^”]{0,300}”|「[^」]{0,300}」|(?<!\w)['‘]I\b[^.]{0,300}/g;
/** A refusal comes first. */
const OPENING_CHARACTERS = 160;
/** A refusal may name its subject, but most of its words are its own. */
const SHARE_FROM_SOURCE = 0.6;

/** Whether a model declined instead of summarizing. The summary of an apology sounds alike, but in the source's words. */
export function isRefusal(summary: string, source: Source): boolean {
  const opening = summary.replace(QUOTATION, '').slice(0, OPENING_CHARACTERS);
  if (!REFUSALS.some((pattern) => pattern.test(opening))) return false;
  const text = fold(sourceText(source));
  const keys = contentKeys(summary);
  return keys.filter((key) => text.includes(key)).length <= keys.length * SHARE_FROM_SOURCE;
}
