import { commonest, isUnspaced, type Line, meetUnspaced } from '../print/line.ts';
import { lower, raise, readRaised } from '../raised.ts';
import { DOWNWARDS, type Glyph, MIDDLE } from './drawing.ts';

/** Text at one height, in cells that wide gaps part. */
export type Row = Line[];

/** Glyphs of one size that follow each other on one baseline. */
type Run = Line & { angle: number; spaced: boolean };

/** Gaps, in font sizes. */
const AFTER_SPACE_GAP = 0.03;
const WORD_GAP = 0.14;
const UNSPACED_GAP = 0.6;
const GUTTER = 0.8;

const KANA_ONLY = /^[\p{sc=Hiragana}\p{sc=Katakana}ー\s]+$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** Glyphs that stand for others: ligatures, vertical punctuation, joined Arabic and mathematical italics. */
const PRESENTATION_FORMS = /[\ufe10-\ufe19\ufe30-\ufe48\ufb00-\ufdff\ufe70-\ufefc\u{1d400}-\u{1d7ff}]/gu;
const LONGEST_SCRIPT = 24;

/** Gathers glyphs into rows, in the order in which they were drawn. A scanner's text is too `uneven` to tell what is raised. */
export function rowsOf(glyphs: Glyph[], uneven = false): Row[] {
  // TeX's tall brackets come as control codes, on baselines of their own.
  const runs = runsOf(glyphs).filter(({ text }) => !/^\p{Cc}+$/u.test(text));
  // Japanese written downwards belongs with the horizontal headings on its page.
  const isVertical = runs.some(({ angle, text }) => angle === DOWNWARDS && isUnspaced(text));
  const directionOf = ({ angle }: Run): number =>
    Math.round((angle === DOWNWARDS && isVertical ? 0 : angle) * 4);
  const direction = commonest(runs, directionOf);
  const size = commonest(runs, (run) => run.size);
  const isFurigana = (run: Run): boolean => run.size < size * 0.6 && KANA_ONLY.test(run.text);

  const rows: Run[][][] = [];
  let main: Run | undefined;
  for (const run of runs) {
    // What runs at another angle is a watermark, a stamp in the margin or the label of an axis.
    if (directionOf(run) !== direction || isFurigana(run)) continue;
    const row = rows.at(-1);
    const cell = row?.at(-1);
    const last = cell?.at(-1);
    const em = Math.max(run.size, main?.size ?? 0);
    if (!row || !cell || !last || !main || Math.abs(run.height - main.height) > em * 0.65) {
      rows.push([[run]]);
      main = run;
    } else if (run.start - last.end > em * GUTTER) row.push([run]);
    else cell.push(run);
    if (run.size > (main?.size ?? 0) || run.text.length > LONGEST_SCRIPT) main = run;
  }
  return attachInitials(
    rows.map((row) => row.map((cell) => toLine(cell, uneven)).filter(({ text }) => text)),
  ).filter((row) => row.length > 0);
}

/** A paragraph's large first letter stands lower than the rest of its word, and may be drawn long before it. */
function attachInitials(rows: Row[]): Row[] {
  for (const row of rows) {
    const [initial] = row;
    if (!initial || row.length > 1 || !/^\p{Lu}$/u.test(initial.text)) continue;
    const { text, end, height, size } = initial;
    const isBeside = (line: Line): boolean =>
      line.size < size / 2 &&
      Math.abs(line.start - end) < line.size &&
      line.height > height &&
      line.height < height + size;
    const rest = rows.flat().find(isBeside);
    if (!rest) continue;
    rest.text = text + rest.text;
    row.pop();
  }
  return rows;
}

/** A row as one line, with a space between its cells. */
export function joinCells(row: Row): Line {
  const gaps = row.slice(1).map(({ start }, at): [number, number] => [row[at]?.end ?? start, start]);
  return { ...extentOf(row), text: row.map(({ text }) => text).join(' '), gaps };
}

function runsOf(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  let [cos, sin, previous] = [1, 0, ''];
  for (const { text, x, y, width, angle, spaced, size: exactSize } of glyphs) {
    if (angle !== run?.angle) [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const size = Math.round(exactSize * 2) / 2 || exactSize;
    const start = x * cos + y * sin - width / 2;
    const height = y * cos - x * sin - (angle === DOWNWARDS ? 0 : exactSize * MIDDLE);
    const gap = run ? (start - run.end) / size : 0;
    if (
      run?.size === size &&
      run.angle === angle &&
      Math.abs(height - run.height) < size * 0.1 &&
      gap > -1 &&
      gap < GUTTER
    ) {
      run.text += isSpace(gap, spaced, previous, text) ? ` ${text}` : text;
      run.end = Math.max(run.end, start + width);
    } else {
      run = { text, start, end: start + width, height, size, angle, spaced };
      runs.push(run);
    }
    previous = text;
  }
  return runs;
}

/** Joins a cell's runs. Those off its baseline are written as exponents and indices, or dropped as footnote marks. */
function toLine(runs: Run[], uneven: boolean): Line {
  let text = '';
  let base = runs[0] as Run;
  for (let at = 0; at < runs.length; at++) {
    const [last, run, next] = [runs[at - 1], runs[at] as Run, runs[at + 1]];
    if (last && areApart(last, run)) text += ' ';
    const shift = uneven
      ? 0
      : last
        ? shiftOf(run, base)
        : next && run.size < next.size
          ? shiftOf(run, next)
          : 0;
    if (shift === 0) {
      text += run.text;
      // A tall bracket has a baseline of its own.
      if (/[\p{L}\p{N}]/u.test(run.text)) base = run;
      continue;
    }
    if (!last && next) base = next;
    let script = run.text;
    // An exponent may have an exponent or an index of its own.
    for (let more = next; more && shiftOf(more, base) === shift; more = runs[++at + 1]) {
      const inner = shiftOf(more, run);
      script += inner === 0 ? more.text : inner > 0 ? raise(more.text) : lower(more.text);
    }
    if (shift < 0) text += lower(script);
    // Over an index, as in x₁², it can only be a power.
    else if (last && shiftOf(last, base) < 0) text += raise(script);
    else text += readRaised(plain(text), script, runs[at + 1]?.text);
  }
  return {
    ...extentOf(runs),
    text: plain(inReadingOrder(text)).replace(/ {2,}/g, ' ').trim(),
  };
}

function plain(text: string): string {
  return text.replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC'));
}

function areApart(left: Run, right: Run): boolean {
  const gap = Math.max(right.start - left.end, left.start - right.end) / Math.max(left.size, right.size);
  return isSpace(gap, right.spaced, left.text, right.text);
}

function isSpace(gap: number, spaced: boolean, left: string, right: string): boolean {
  if (spaced) return gap > AFTER_SPACE_GAP;
  return gap > UNSPACED_GAP || (gap > WORD_GAP && !meetUnspaced(left, right));
}

/** 1 if a run is raised above the text that it belongs to, -1 if it is lowered, and otherwise 0. */
function shiftOf(run: Run, base: Run): number {
  const rise = (run.height - base.height) / base.size;
  const scale = run.size / base.size;
  // What follows a large initial letter is far smaller than any exponent.
  if (run.text.length > LONGEST_SCRIPT || scale > 1 || scale < 0.4 || run.angle === DOWNWARDS) return 0;
  if (scale > 0.9) return Math.abs(rise) > 0.28 && /^\S{1,4}$/.test(run.text) ? Math.sign(rise) : 0;
  return rise > 0.2 ? 1 : rise < -0.07 ? -1 : 0;
}

function extentOf(lines: Line[]): Omit<Line, 'text'> {
  const { size, height } = lines.reduce((a, b) => (b.text.length * b.size > a.text.length * a.size ? b : a));
  const start = lines.reduce((least, line) => Math.min(least, line.start), Number.POSITIVE_INFINITY);
  return { start, end: lines.reduce((most, line) => Math.max(most, line.end), start), height, size };
}

/** Hebrew and Arabic are drawn from the left like the rest, so their letters come last to first. */
function inReadingOrder(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  const reverse = (part: string): string => Array.from(part).reverse().join('');
  const isMostly = (text.match(/[a-z]/gi)?.length ?? 0) < text.length / 2;
  const turn = (part: string): string =>
    reverse(part).replace(/[a-z\d٠-٩۰-۹]+(?:[ .,:/-][a-z\d٠-٩۰-۹]+)*/gi, reverse);
  return isMostly
    ? turn(text)
    : text.replace(/[\u0590-\u08ff\ufb1d-\ufefc]+(?: [\u0590-\u08ff\ufb1d-\ufefc]+)*/g, turn);
}
