import { countWords } from '../../text/length.ts';
import { centralityOf, weighTerms } from '../../text/salience.ts';
import { contentKeys } from '../../text/terms.ts';
import type { Sentence } from './sentences.ts';

const DECLARES =
  /\b(?:decided|decision|final(?: call| answer|:)|settled|agreed|approved|confirmed|the plan is|go(?:ing)? with|go (?:ahead|for it)|stick(?:ing)? (?:with|to)|let['’]?s|we['’](?:ll|re)|we (?:will|are going)|ship it|from now on)\b|\w it is(?:[.,!]|$| then)|決定|決まり|決め(?:ま|た)|確定|結論|合意|承認|ましょう|[でにと](?:し|いき|行き)ます|で(?:いこう|行こう|お願い)|進め(?:ます|て)|てください|方針/i;
/** The few words that mean a ruling wherever they stand. */
const RULES =
  /\b(?:decided|decision|final(?: call| answer|:)|go(?:ing)? with|scrap|change of plan)\b|\w it is(?:[.!]|$| then)|決定|決まり|確定|結論|撤回/i;
const OVERRULES =
  /\b(?:instead|after all|forget|scrap|scratch that|never mind|change of plan|cancel(?:led)?|drop|no longer|my (?:mistake|bad)|actually|stays?)\b|, not\b|やめ|止め|中止|撤回|取り消|見送|ストップ|やっぱり|やはり|変更|ではなく|じゃなく|のまま/i;
const EXPLAINS = /\b(?:root cause|caused by|turns out|culprit)\b|原因は|が原因/i;
const SUMS_UP =
  /^(?:ok(?:ay)?|right|alright|fine|so|then|in that case|good|fair)\b|\bthen[.,!]|^(?:では|じゃあ?|それでは|それなら|なら|よし)/i;
const HEDGES =
  /\b(?:maybe|might|could|perhaps|what if|how about|wonder|not sure|options?|fwiw|btw|unrelated)\b|かも|どうで|でしょうか|ですかね|かな|っぽい|ちなみに|ところで/i;
const COMMITS =
  /\b(?:i['’]?ll|i will|i can|i['’]m \w+ing|will do|on it|(?:by|before) (?:\w+day|tomorrow|tonight|noon|eod|end of|\d)|tomorrow)\b|までに|[日週]中に|おきます|(?<!ござい|思い|てい|あり|願いし)ます[ねよ]?(?:[。！!\s]|$)/i;
const ACCEPTS =
  /^(?:ok(?:ay)?|yep|yes|done|got it|sounds good|works for me|agreed|makes sense|thanks|\+1|:\+1:|👍)|了解|承知|わかりました|分かりました|かしこまり/i;
const ASKS = /[?？]$/;
const PLEASANTRY =
  /^\W*(?:thanks?|thx|ty|cheers|great|nice|lol|haha|bye|see you)\b|^(?:ありがとう|お疲れ|おつかれ|よろしく|助かり)/i;

/** How some talk came out. Each number is a remark's index. */
export interface Course {
  /** What settled the matter, anything that then overruled it, and how the talk ended. */
  outcome: number[];
  /** What was decided or promised after the matter was settled, and any cause that was found. */
  consequences: number[];
  /** What looked settled before that, and so may have been dropped. */
  superseded: number[];
}

const REPLIES_WEIGHED = 3;
const RIVAL_MARGIN = 1.5;
/** In remarks: how far on a "scrap that" is still about the same thing, and how long talk keeps to one subject. */
const REPLY_REACH = 12;
const ONE_SUBJECT = 40;
const STRAYING_WEIGHT = 5;
const MOST_STRAYING = 0.35;
/** In words. A ruling has to say what is ruled, which takes about this many. */
const FULL_LENGTH = 20;
const SHORTEST_REMARK = 5;

const saidIn = ({ text, saidFrom }: Sentence): string => text.slice(saidFrom);
const nameIn = ({ text, saidFrom }: Sentence): string => text.slice(0, saidFrom);

export function traceCourse(remarks: Sentence[]): Course {
  const said = remarks.map(saidIn);
  const strays = strayings(remarks);
  const scores = settlingScores(remarks).map((score, at) => score - STRAYING_WEIGHT * (strays[at] ?? 0));
  const settling = scores.indexOf(scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY));
  const statements = (test: (text: string, at: number) => boolean): number[] =>
    said.flatMap((text, at) => (!ASKS.test(text) && test(text, at) ? at : []));
  const isReply = (at: number): boolean => at > settling && at <= settling + REPLY_REACH;
  const overruling = statements((text, at) => isReply(at) && OVERRULES.test(text));
  // A first plan is often announced in plainer words than the one that replaces it.
  const rivals = statements(
    (text, at) =>
      isReply(at) &&
      !COMMITS.test(text) &&
      COMMITS.test(said[at + 1] ?? '') &&
      (scores[at] ?? 0) >= (scores[settling] ?? 0) - RIVAL_MARGIN,
  );
  return {
    outcome: [settling, ...rivals.slice(-1), ...overruling.slice(-1), ...endingOf(said, strays)],
    consequences: statements((text, at) => EXPLAINS.test(text) || (at > settling && isConsequential(text))),
    superseded: statements(
      (text, at) => at > 0 && at < settling && (DECLARES.test(text) || takesUp(said[at + 1] ?? '')),
    ),
  };
}

/**
 * From 0 to 1: how far each remark is from standing for the whole. Long talk settles many small things and ends in
 * formalities, so there a remark must carry the main terms, and be short enough to leave room for others.
 */
function strayings(remarks: Sentence[]): number[] {
  if (remarks.length <= ONE_SUBJECT) return [];
  const weights = weighTerms(remarks.map(({ keys }) => keys));
  const worth = remarks.map(
    ({ keys, text }) =>
      centralityOf(keys, weights) * Math.min(1, FULL_LENGTH / Math.max(1, countWords(text))),
  );
  const highest = worth.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return worth.map((own) => 1 - own / highest);
}

/**
 * For each remark, how much it looks like the one that settled the matter. Wording alone misses most: people settle
 * things in any words, but they do it late, in the terms of the discussion, and others then take on the work.
 */
function settlingScores(remarks: Sentence[]): number[] {
  const earlier = new Set<string>();
  return remarks.map((remark, at) => {
    const said = saidIn(remark);
    const echoes = new Set(remark.keys.filter((key) => earlier.has(key))).size;
    for (const key of remark.keys) earlier.add(key);
    const takenUp = remarks
      .slice(at + 1, at + 1 + REPLIES_WEIGHED)
      .filter((reply) => nameIn(reply) !== nameIn(remark))
      .map(saidIn)
      .reduce((sum, reply, distance) => sum + Number(takesUp(reply)) / (distance + 1), 0);
    const signs: [strength: number | boolean, weight: number][] = [
      [DECLARES.test(said) || EXPLAINS.test(said), 1.2],
      [OVERRULES.test(said), 0.7],
      [SUMS_UP.test(said), 0.5],
      [Math.min(takenUp, 1.5), 1],
      [Math.min(echoes / 4, 1), 1],
      [Math.min(countWords(said) / FULL_LENGTH, 1), 1.2],
      [at / remarks.length, 2],
      [HEDGES.test(said), -1],
      [ASKS.test(said), -2],
    ];
    return signs.reduce((sum, [strength, weight]) => sum + Number(strength) * weight, 0);
  });
}

function takesUp(reply: string): boolean {
  return !ASKS.test(reply) && (COMMITS.test(reply) || ACCEPTS.test(reply));
}

function isConsequential(said: string): boolean {
  return [DECLARES, OVERRULES, COMMITS].some((sign) => sign.test(said));
}

/** The last remark that says something, with its answer if it asks. Thanks and one-word replies trail most talk. */
function endingOf(said: string[], strays: number[]): number[] {
  const last = said.findLastIndex((text, at) => {
    if ((strays[at] ?? 0) > MOST_STRAYING && !RULES.test(text)) return false;
    if (isConsequential(text)) return contentKeys(text).length > 1;
    return countWords(text) >= SHORTEST_REMARK && !PLEASANTRY.test(text);
  });
  if (last < 0) return [said.length - 1];
  return ASKS.test(said[last] ?? '') ? [last, last + 1] : [last];
}
