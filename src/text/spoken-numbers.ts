import { SCALES } from './number-words.ts';
import { type NumberMention, versionCode } from './numbers.ts';
import { textOfSpan } from './span.ts';

const SCALE = '(thousand|million|billion|trillion)';
const LAST_SCALE = new RegExp(` ${SCALE}$`, 'i');
const AND_A_HALF = new RegExp(`^ and a half(?: ${SCALE})?`, 'i');
/** What stands between groups of digits that are read out: "nineteen oh five", "twelve euros fifty". */
const BETWEEN_DIGITS = /^[\s-](point\s|(?:euro|dollar|pound)s? (?:and )?)?((?:oh?[\s-]){0,4})$/i;
const LEADING_POINT = /\bpoint ((?:oh? ){0,4})$/i;
const MOST_GROUPS = 6;

/**
 * Adds to a text's numbers those that speakers say in several pieces, such as "twenty twenty-four" and "two point
 * five million". The five million of that is no number of its own, and is taken out.
 */
export function withSpokenNumbers(text: string, mentions: NumberMention[]): NumberMention[] {
  return mentions.flatMap((mention, at) => {
    if (!mention.spelled) return mention;
    const before = mentions[at - 1];
    if (before?.spelled && /^ point (?:oh? )*$/i.test(text.slice(before.end, mention.start))) return [];
    const run = mentions.slice(at, at + MOST_GROUPS);
    return [mention, ...readOut(text, run), ...withAddition(text, mention, run[1])];
  });
}

/** The numbers that the first groups of a run make when their digits are written one after another. */
function readOut(text: string, run: NumberMention[]): NumberMention[] {
  const start = run[0]?.start ?? 0;
  const opening = LEADING_POINT.exec(text.slice(Math.max(0, start - 20), start));
  const numbers: NumberMention[] = [];
  let written = opening ? `0.${zeros(opening[1])}` : '';
  for (const [at, group] of run.entries()) {
    const gap = at === 0 ? [] : BETWEEN_DIGITS.exec(text.slice(run[at - 1]?.end, group.start));
    if (!gap || !group.spelled) break;
    const scale = scaleOf(LAST_SCALE.exec(textOfSpan(text, group)));
    const digits = zeros(gap[2]) + (group.values[0] ?? 0) / scale;
    // "Twelve fifty" is a price as often as it is 1250.
    const marks = gap[1] ? ['.'] : written === '' || written.includes('.') ? [''] : ['', '.'];
    const values = marks.map((mark) => valueWritten(written + mark + digits, scale));
    if (written) numbers.push({ start, end: group.end, values, spelled: true });
    if (scale > 1) break;
    written += marks[0] + digits;
  }
  return numbers;
}

/** "Two and a half million", "half a million", "two thousand and five". */
function withAddition(text: string, mention: NumberMention, next?: NumberMention): NumberMention[] {
  const { start, end, values } = mention;
  const [value = 0] = values;
  const scale = scaleOf(LAST_SCALE.exec(` ${textOfSpan(text, mention)}`));
  const half = AND_A_HALF.exec(text.slice(end, end + 30));
  if (half) return [{ ...mention, end: end + half[0].length, values: [(value + scale / 2) * scaleOf(half)] }];
  if (scale === 1) return [];
  const share = /\b(half|quarter)(?: of)? a $/i.exec(text.slice(Math.max(0, start - 15), start))?.[1];
  if (share) return [{ ...mention, values: [value / (/half/i.test(share) ? 2 : 4)] }];
  const [rest = 0] = next?.spelled && text.slice(end, next.start) === ' and ' ? next.values : [];
  return next && rest > 0 && rest < scale ? [{ ...mention, end: next.end, values: [value + rest] }] : [];
}

function valueWritten(written: string, scale: number): number {
  return versionCode(written) ?? Number((Number(written) * scale).toPrecision(15));
}

const zeros = (ohs = ''): string => '0'.repeat(ohs.match(/o/gi)?.length ?? 0);

const scaleOf = (match: RegExpExecArray | null): number => SCALES.get(match?.[1]?.toLowerCase() ?? '') ?? 1;
