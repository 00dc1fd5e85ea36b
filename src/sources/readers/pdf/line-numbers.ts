import { bodySize, isUnspaced, type Line, SENTENCE_END } from '../print/line.ts';
import type { Row } from './rows.ts';

const MIN_NUMBERS = 3;
/** In font sizes: the distance between double-spaced lines. Numbered paragraphs are further apart. */
const WIDEST_LEADING = 2.8;
const PROSE_WIDTH = 14;

/** Drops the numbers that count lines in the margin of a manuscript, a bill or a court's transcript. */
export function dropLineNumbers(rows: Row[]): Row[] {
  const cells = rows.flat();
  const isNumber = ({ text }: Line): boolean => /^\d{1,4}$/.test(text);
  const numbers = cells.filter(isNumber);
  if (numbers.length < MIN_NUMBERS) return rows;
  const body = cells.filter((cell) => !isNumber(cell));

  const margins: Line[][] = [];
  for (const number of numbers) {
    const margin = margins.find(([first]) => first && first.start < number.end && number.start < first.end);
    if (margin) margin.push(number);
    else margins.push([number]);
  }
  const dropped = new Set(margins.filter((margin) => countsLines(margin, body)).flat());
  return rows.map((row) => row.filter((cell) => !dropped.has(cell))).filter((row) => row.length > 0);
}

function countsLines(margin: Line[], body: Line[]): boolean {
  const numbers = margin.toSorted((a, b) => b.height - a.height);
  const size = bodySize(body);
  const steps = numbers.slice(1).map((number, at) => {
    const above = numbers[at] as Line;
    return { by: Number(number.text) - Number(above.text), drop: above.height - number.height };
  });
  const step = steps[steps.length >> 1]?.by ?? 0;
  const regular = steps.filter(({ by, drop }) => by === step && drop < step * size * WIDEST_LEADING);
  if (![1, 5, 10].includes(step) || regular.length < Math.max(MIN_NUMBERS - 1, steps.length * 0.6))
    return false;

  // A table's ranks and years count up too, but beside them no sentence runs on from line to line.
  const beside = numbers.flatMap((number) => {
    const distanceTo = (line: Line): number => Math.max(line.start - number.end, number.start - line.end);
    const level = body.filter((line) => Math.abs(line.height - number.height) < size * 0.7);
    return level.sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, 1);
  });
  const edge = beside.reduce((most, line) => Math.max(most, line.end), Number.NEGATIVE_INFINITY);
  const runsOn = beside.filter(({ text, start, end }) => {
    if (end - start < size * PROSE_WIDTH) return false;
    return isUnspaced(text[0] ?? '')
      ? edge - end < size * 1.5 && !SENTENCE_END.test(text)
      : /^\p{Ll}/u.test(text);
  });
  return runsOn.length >= Math.max(2, beside.length / 4);
}
