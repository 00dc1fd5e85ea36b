import { bodySize, type Line } from '../print/line.ts';

const MIN_REPEATS = 3;
/** How many lines deep a header or footer can be. */
const DEPTH = 3;
/** In font sizes, between baselines. */
const SET_APART = 1.8;
const SENTENCE = /^.{30,}[.。]$/;

/** Drops running headers, footers and page numbers: lines that stand apart at a page's edge and come back on others. */
export function dropRunningLines(pages: Line[][], areSlides: boolean): Line[][] {
  const size = bodySize(pages.flat());
  const edges = pages.flatMap((lines, page) =>
    edgeLines(lines)
      .filter((line) => !isHeading(line, lines, size, areSlides))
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

/** Two lines share a key if they are the same but for one number that keeps step with the page. */
function keysOf(line: Line, page: number): string[] {
  const text = line.text.replace(/^[ivx]+$/, 'i');
  const numbers = SENTENCE.test(text) ? [] : [...text.matchAll(/\d+/g)].slice(-4);
  const variants = numbers.map(
    ({ 0: digits, index }) =>
      `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
  );
  return [text, ...variants].map((variant) => `${placeOf(line)} ${variant}`);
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
