import { bodySize, type Line } from '../print/line.ts';

const MIN_REPEATS = 3;
/** How many lines deep a header or footer can be. */
const DEPTH = 3;
/** In font sizes, between baselines. */
const SET_APART = 1.8;
const SENTENCE = /^.{30,}[.。]$/;
const AMOUNT = /\p{Sc} ?\d|\d ?[円€]/u;
/** How far front matter puts a page's printed number from its place in the file. */
const MAX_PAGE_OFFSET = 30;
/** In font sizes, between a header's words and the page number across from them. */
const FOLIO_GAP = 4;
const PAGE_LABEL = /\b(?:page|pp?\.)(?: no\.?)?:? ?$/i;
const SERIAL_LABEL = /(?:\b(?:no\.?|number|id)|[#№:：]|番号) ?$/i;

/** Drops running headers, footers and page numbers: lines that stand apart at a page's edge and come back on others. */
export function dropRunningLines(pages: Line[][], areSlides: boolean): Line[][] {
  const size = bodySize(pages.flat());
  const edges = pages.flatMap((lines, page) =>
    edgeLines(lines)
      .filter((line) => !isHeading(line, lines, size, areSlides) && !AMOUNT.test(line.text))
      .map((line) => ({ line, keys: keysOf(line, page) })),
  );
  const repeats = tally(edges.flatMap(({ keys }) => keys));
  const needed = Math.min(MIN_REPEATS, Math.max(2, pages.length));
  const repeated = edges
    .filter(({ keys }) => keys.some((key) => repeats(key) >= needed))
    .map(({ line }) => line);
  // A short chapter's header never repeats, but it stands where the others do.
  const inPlace = tally(repeated.map(placeOf));
  const placed = edges.map(({ line }) => line).filter((line) => inPlace(placeOf(line)) > pages.length / 2);
  const running = new Set([...repeated, ...placed]);
  return pages.map((lines) => {
    const body = lines.filter((line) => !running.has(line));
    return body.length > 0 ? body : lines;
  });
}

/** A title that comes back says what each of its pages is about. On a slide it needn't be larger than the rest. */
function isHeading(line: Line, page: Line[], size: number, areSlides: boolean): boolean {
  if (!/\p{L}/u.test(line.text)) return false;
  const isAtTop = page.filter(({ height }) => height > line.height).length < page.length / 2;
  return isAtTop && (areSlides ? line.size >= Math.min(size, bodySize(page)) : line.size > size * 1.25);
}

function tally(keys: string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}

function placeOf({ height, size }: Line): string {
  return `${Math.round(height / 4)} ${size}`;
}

/** Two lines share a key if they are the same but for the page's number. */
function keysOf(line: Line, page: number): string[] {
  const text = line.text.replace(/^[ivx]+$/, 'i');
  const numbers = SENTENCE.test(text) ? [] : [...text.matchAll(/\d+/g)].slice(-4);
  const variants = numbers
    .filter((number) => mayNumberPage(number, line, page))
    .map(
      ({ 0: digits, index }) =>
        `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
    );
  return [text, ...variants].map((variant) => `${placeOf(line)} ${variant}`);
}

/** Invoices and tickets count up with the pages too. A journal's pages start anywhere, but their numbers stand apart. */
function mayNumberPage({ 0: digits, index, input }: RegExpExecArray, line: Line, page: number): boolean {
  const [before, after] = [input.slice(0, index), input.slice(index + digits.length)];
  if (PAGE_LABEL.test(before) || !/\p{L}/u.test(input)) return true;
  if (SERIAL_LABEL.test(before)) return false;
  const gap = before === '' ? line.gaps?.[0] : after === '' ? line.gaps?.at(-1) : undefined;
  const standsApart = gap !== undefined && gap[1] - gap[0] > line.size * FOLIO_GAP;
  return standsApart || Math.abs(Number(digits) - page) <= MAX_PAGE_OFFSET;
}

function edgeLines(lines: Line[]): Line[] {
  const fromTop = lines.toSorted((a, b) => b.height - a.height);
  return [...new Set([...beforeGap(fromTop), ...beforeGap(fromTop.toReversed())])];
}

function beforeGap(lines: Line[]): Line[] {
  const count = lines.slice(0, DEPTH).findIndex((line, index) => {
    const next = lines[index + 1];
    return next !== undefined && Math.abs(line.height - next.height) > line.size * SET_APART;
  });
  return lines.slice(0, count + 1);
}
