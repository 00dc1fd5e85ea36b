import { contentKeys } from '../../text/terms.ts';

// People say more to a bot than what they want: why they ask, how their day is going. Taken for a focus, that would
// steer the summary, and show on the card.

const ABOUT_THE_ASKER =
  /\b(?:(?<!(?:phase|type|part|war|stage) )i|me|my|we're|lol|haha|hm+|oops|sorry|happy \w+|no (?:rush|hurry|time)|asap|busy|tl;?dr|(?:too|so|very|really) long|big deal|(?:for|so) (?:the team|everyone|us|\w+ can))\b|急ぎ|急い|(?:です|ます|ました|ません|でした|ので|けど|かな|かも|おめでとう\S*|よろしく|[w笑])[がねよ]?$/iu;
const SHOWS_INTEREST =
  /\b(?:care|curious|wonder\w*|worried|concerned|looking for|(?:to|wanna) (?:know|understand|find out|see if)|affects?|means? for|relevant|appl(?:y|ies) to)\b|^(?:wh\w+|how|(?:is|are|am|do|does|will|can|should) (?:it|this|there|we|i))\b|知りたい|気になっ?[るて]|関係|影響/i;
const FOR_SOMEONE = /^for \p{Lu}\p{Ll}+$/u;
const MANNER =
  /\b(?:don'?t|make|keep|bit|little|quick(?:ly)?|one|look|do)\b|ざっくり|ざっと|さくっと|サクッと|さっと|簡単に|軽く|至急|だけ|のみ|でき(?:ますか?|る|ませんか)|[もか]$/gi;

/** Whether masked words that nothing introduces as a focus name no subject. */
export function isSmallTalk(words: string): boolean {
  if (SHOWS_INTEREST.test(words)) return false;
  const rest = words.replace(MANNER, ' ');
  return (
    ABOUT_THE_ASKER.test(words) ||
    FOR_SOMEONE.test(words) ||
    (contentKeys(rest).length === 0 && !/\P{ASCII}{2}|\p{Lu}{2}|\d/u.test(rest))
  );
}
