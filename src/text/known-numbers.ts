import { IMPLIED_NUMBERS, MONTHS } from './number-words.ts';
import { findNumbers, type NumberMention } from './numbers.ts';
import { overlaps, type Span } from './span.ts';

export interface KnownNumbers {
  language: string;
  values: Set<number>;
  /** Each number's digits without marks or outer zeros, which is all that survives a change of notation. */
  figures: Set<string>;
}

/** The languages whose number words and marks `findNumbers` reads. */
const READ_IN_FULL = new Set(['en', 'ja']);
const ERAS: Record<string, number> = { 明治: 1867, 大正: 1911, 昭和: 1925, 平成: 1988, 令和: 2018 };
const IMPLYING_WORD = new RegExp(`\\b(?:${[...IMPLIED_NUMBERS.keys()].join('|')})\\b`, 'gi');
const MONTH = new RegExp(
  `\\b(?:${MONTHS.map((month) => `${month[0]?.toUpperCase()}${month.slice(1, 3)}(?:${month.slice(3)}|t)?`).join('|')})\\b`,
  'g',
);
const GROUPED = /\d{1,30}(?:[.,'’]\d{1,20}|[ \u00a0\u202f]\d{3}(?!\d)){1,6}/g;

export function indexNumbers(text: string, language: string): KnownNumbers {
  const values = new Set([
    ...findNumbers(text).flatMap((mention) => restatements(text, mention)),
    ...(text.match(IMPLYING_WORD) ?? []).flatMap((word) => IMPLIED_NUMBERS.get(word.toLowerCase()) ?? []),
  ]);
  const figures = new Set([...values, ...(text.match(GROUPED) ?? [])].map(figuresOf));
  // Kept apart from quantities, as fractions that no text writes: March supports 3月, but not "3 people".
  for (const name of text.match(MONTH) ?? [])
    values.add(monthValue(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1));
  return { language, values, figures };
}

/** The numbers in a summary that the source has in no form. */
export function unknownNumbers(
  summary: string,
  language: string,
  entities: Span[],
  known: KnownNumbers,
): Span[] {
  const exact = READ_IN_FULL.has(language) && READ_IN_FULL.has(known.language);
  const grouped = [...summary.matchAll(GROUPED)];
  return findNumbers(summary).filter((mention) => {
    const [value = 0] = mention.values;
    if (
      mention.spelled &&
      !entities.some((entity) => entity.start <= mention.start && mention.end <= entity.end)
    )
      return false;
    // One and two also render "a", "both" and "the other".
    if (
      value === 0 ||
      (Number.isInteger(value) && value > 0 && value <= 2 && (mention.spelled || language !== known.language))
    )
      return false;
    if (restatements(summary, mention).some((other) => known.values.has(other))) return false;
    if (/^\s?[月/]/.test(summary.slice(mention.end, mention.end + 2)) && known.values.has(monthValue(value)))
      return false;
    if (isRounded(value, known.values)) return false;
    if (exact) return true;

    // A source in another language may spell a small or round number in words that we can't read.
    const whole = grouped.find((match) =>
      overlaps({ start: match.index, end: match.index + match[0].length }, mention),
    )?.[0];
    const figures = figuresOf(whole ?? value);
    if (known.figures.has(figures)) return false;
    return figures.length > 1 && (whole !== undefined || value > 100 || !Number.isInteger(value));
  });
}

function monthValue(month: number): number {
  return -month / 13;
}

function figuresOf(number: number | string): string {
  return String(number)
    .replace(/\D/g, '')
    .replace(/^0+|0{1,30}$/g, '');
}

/** A number's values, and what they become on the other clock, calendar or scale. */
function restatements(text: string, { start, end, values }: NumberMention): number[] {
  const [value = 0] = values;
  const before = text.slice(Math.max(0, start - 6), start);
  const after = text.slice(end, end + 10);
  const others: number[] = [];
  if (/^(?::\d\d)? ?p\.?m\b/i.test(after) || /午後 ?$/.test(before)) others.push(value + 12);
  if (/^\d\d?\.\d\d$/.test(text.slice(start, end)) && /^ ?[ap]\.?m\b/i.test(after))
    others.push(...text.slice(start, end).split('.').map(Number));
  if (/^割/.test(after)) others.push(value * 10);
  if (/^[ -]decades?/.test(after)) others.push(value * 10);
  if (value < 100 && /(?:(?:19|20)\d\d[-–/]|['’])$/.test(before)) others.push(1900 + value, 2000 + value);
  if (value < 100 && /^(?:s\b|年)/.test(after)) others.push(1900 + value, 2000 + value);
  const era = ERAS[before.trimEnd().slice(-2)];
  if (era) others.push(era + value);
  return [...values, ...others];
}

/** 1.2 million stands for 1,234,567. One figure alone is too coarse to tell rounding from invention. */
function isRounded(value: number, known: Set<number>): boolean {
  const { length } = figuresOf(value);
  if (value < 10_000 || length < 2) return false;
  const place = 10 ** (Math.floor(Math.log10(value)) + 1 - length);
  for (const other of known)
    if (other >= value - place / 2 && other < value + place && figuresOf(other).length > length) return true;
  return false;
}
