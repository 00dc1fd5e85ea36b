import { findLists, type List } from './lists.ts';
import { IMPLIED_NUMBERS, MONTHS } from './number-words.ts';
import { findNumbers, type NumberMention } from './numbers.ts';
import { restatements } from './restatements.ts';
import { overlaps, type Span, spanOf, textOfSpan } from './span.ts';
import { withSpokenNumbers } from './spoken-numbers.ts';
import { contentKeys } from './terms.ts';

export interface KnownNumbers {
  language: string;
  values: Set<number>;
  /** What words such as "half" and "decade" amount to. */
  implied: Set<number>;
  /** The months that the source names, from 1. */
  months: Set<number>;
  lists: List[];
  /** The parts of the times at which the source's messages were sent. They support dates and times alone. */
  sent: Set<number>;
  /** Each number's digits without marks or outer zeros, which is all that survives a change of notation. */
  figures: Set<string>;
}

/** The languages whose number words and marks `findNumbers` reads. */
const READ_IN_FULL = new Set(['en', 'ja']);
const IMPLYING_WORD = new RegExp(`\\b(?:${[...IMPLIED_NUMBERS.keys()].join('|')})\\b`, 'gi');
/** Nearly every text has these, so they support "3rd" but not "3 people". */
const EVERYDAY_ORDINAL = /^(?:first|second|third)$/i;
const MONTH = /\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b/g;
const DATE_BEFORE = new RegExp(String.raw`(?:${MONTH.source}\.?(?: \d\d?,)? |\d[-/:]|\d時)$`);
const DATE_AFTER = new RegExp(
  String.raw`^(?:[-/:]\d|[年月日時](?!間)| ?[ap]\.?m\b|(?:st|nd|rd|th)? (?:of )?${MONTH.source})`,
);
const JAPANESE_COUNTER = /^(?:つ|案|種|項目|社)/;
/** "The paper makes three points". */
const ABOUT_THE_TEXT = /\b(?:The|This) (?:article|passage|text|paper|document|thread|email) [a-z]+s $/;
const MEASURE = /^[ -](?:second|minute|hour|day|week|month|year|time|per ?cent)/;
const GROUPED = /\d{1,30}(?:[.,'’]\d{1,20}|[ \u00a0\u202f]\d{3}(?!\d)){1,6}/g;
const DOTTED = /\b\d{1,4}(?:\.\d{1,4}){2,5}|(?<=v)\d{1,4}(?:\.\d{1,4}){1,5}/g;
const LARGEST_USUALLY_SPELLED = 100;

export function indexNumbers(text: string, language: string, times: string[]): KnownNumbers {
  const values = new Set(
    withSpokenNumbers(text, findNumbers(text))
      .filter((mention) => !EVERYDAY_ORDINAL.test(textOfSpan(text, mention)))
      .flatMap((mention) => restatements(text, mention)),
  );
  // Version 4.1.2 is also version 4.1 and version 4, and 14.03.2031 holds a day and a year.
  for (const dotted of text.match(DOTTED) ?? [])
    for (const part of [...dotted.split('.'), dotted]) values.add(Number.parseFloat(part));
  // In pasted text, what looks like a power may be a footnote's mark.
  for (const base of text.match(/\d{1,3}(?=[¹²³⁴-⁹])/g) ?? []) values.add(Number(base));
  const monthOf = (word: string): number =>
    MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
  return {
    language,
    values,
    implied: new Set(
      text.match(IMPLYING_WORD)?.flatMap((word) => IMPLIED_NUMBERS.get(word.toLowerCase()) ?? []),
    ),
    months: new Set(text.match(MONTH)?.map(monthOf)),
    lists: findLists(text),
    sent: new Set(times.flatMap((time) => time.split(/\D/).map(Number))),
    figures: new Set([...values, ...(text.match(GROUPED) ?? [])].map(figuresOf)),
  };
}

/** The numbers in a summary that the source has in no form. */
export function unknownNumbers(
  summary: string,
  language: string,
  entities: Span[],
  known: KnownNumbers,
): Span[] {
  const translated = language !== known.language;
  const mentions = findNumbers(summary);
  const claims = mentions.filter((mention) => isClaim(summary, mention, entities, translated));
  // A summary may repeat "two point five" as it was said, and then its pieces stand or fall together.
  const borneOut = withSpokenNumbers(summary, mentions).filter((whole) =>
    isKnown(summary, whole, known, translated),
  );
  const unknown = claims.filter((mention) => !borneOut.some((whole) => overlaps(whole, mention)));
  if (READ_IN_FULL.has(language) && READ_IN_FULL.has(known.language)) return unknown;

  const grouped = [...summary.matchAll(GROUPED)].map(spanOf);
  return unknown.flatMap((mention) => {
    const [value = 0] = mention.values;
    const whole = grouped.find((span) => overlaps(span, mention));
    const figures = figuresOf(whole ? textOfSpan(summary, whole) : value);
    // The source may have a small or round number in words that we can't read.
    const maybeSpelled = figures.length < 2 || (!whole && value <= LARGEST_USUALLY_SPELLED);
    return maybeSpelled || known.figures.has(figures) ? [] : [mention, ...(whole ? [whole] : [])];
  });
}

/** Leaves out numerals inside other words, vague amounts (数百) and the one and two that render "a" and "both". */
function isClaim(
  summary: string,
  { start, end, values: [value = 0], spelled }: NumberMention,
  entities: Span[],
  translated: boolean,
): boolean {
  if (value === 1 || value === 2) return !spelled && !translated;
  if (value === 0 || !spelled) return value !== 0;
  if (/[数何幾]/.test(summary.charAt(start - 1)) || /[万億兆]/.test(summary.charAt(start))) return false;
  return entities.some((entity) => entity.start <= start && end <= entity.end);
}

function isKnown(summary: string, mention: NumberMention, known: KnownNumbers, translated: boolean): boolean {
  const [value = 0] = mention.values;
  const after = summary.slice(mention.end, mention.end + 10);
  const mayBeImplied =
    translated ||
    mention.spelled ||
    /^[ -]?(?:%|per ?cent|minute|day|week|year(?!-old)|times|(?:s|st|nd|rd)\b)/.test(after);
  const values = restatements(summary, mention);
  return (
    values.some((other) => known.values.has(other)) ||
    (isInDateOrTime(summary, mention) && values.some((other) => known.sent.has(other))) ||
    (mayBeImplied && known.implied.has(value)) ||
    (/^ ?[月월/]/.test(after) && known.months.has(value)) ||
    isCount(summary, mention, known.lists, translated) ||
    isRounded(value, known.values)
  );
}

/** Whether the number counts the items of a list: one of the source's, or the summary's own grouping. */
function isCount(summary: string, mention: NumberMention, lists: List[], translated: boolean): boolean {
  const after = summary.slice(mention.end, mention.end + 60);
  if (!(mention.spelled ? /^ ?\p{L}/u : JAPANESE_COUNTER).test(after) || MEASURE.test(after)) return false;
  const before = summary.slice(Math.max(0, mention.start - 40), mention.start);
  if (mention.spelled && (/^[\p{L} -]+:/u.test(after) || ABOUT_THE_TEXT.test(before))) return true;
  // A translation has no words in common with the list.
  const nearby = contentKeys(`${before} ${after}`);
  return lists.some(
    ({ size, keys }) => size === mention.values[0] && (translated || nearby.some((key) => keys.has(key))),
  );
}

function isInDateOrTime(summary: string, { start, end }: Span): boolean {
  return (
    DATE_BEFORE.test(summary.slice(Math.max(0, start - 15), start)) ||
    DATE_AFTER.test(summary.slice(end, end + 10))
  );
}

/** 1.2 million stands for 1,234,567. One figure alone is too coarse to tell rounding from invention. */
function isRounded(value: number, values: Set<number>): boolean {
  const { length } = figuresOf(value);
  if (value < 10_000 || length < 2) return false;
  const place = 10 ** (Math.floor(Math.log10(value)) + 1 - length);
  return [...values].some(
    (other) => other >= value - place / 2 && other < value + place && figuresOf(other).length > length,
  );
}

function figuresOf(number: number | string): string {
  return String(number)
    .replace(/\D/g, '')
    .replace(/^0+|0{1,30}$/g, '');
}
