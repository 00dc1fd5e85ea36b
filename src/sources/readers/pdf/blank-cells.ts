import type { Line } from '../print/line.ts';
import type { Row } from './rows.ts';

const MIN_COLUMNS = 3;
/** In font sizes. Rows further apart are in different tables, and a wider cell may be a column of prose. */
const ROW_PITCH = 3.5;
const WIDEST_VALUE = 9;

/** Puts bars between the cells of a table that has a blank one, so that the values after it stay under their headings. */
export function markBlankCells(rows: Row[]): Row[] {
  const stretches: Row[][] = [];
  rows.forEach((row, at) => {
    if (followsInTable(row, rows[at - 1])) stretches.at(-1)?.push(row);
    else stretches.push([row]);
  });
  return stretches.flatMap(withBars);
}

function followsInTable([first, second]: Row, [above, besideAbove]: Row = []): boolean {
  if (!first || !second || !above || !besideAbove) return false;
  const drop = above.height - first.height;
  return drop > 0 && drop < first.size * ROW_PITCH;
}

/** Rows are left alone unless each cell is in one column, and the first row heads every column of values. */
function withBars(rows: Row[]): Row[] {
  const starts = columnStarts(rows.flat());
  const columnOf = (cell?: Line): number =>
    cell ? starts.findLastIndex((start) => start <= cell.start) : -1;
  const stepTo = (row: Row, at: number): number => columnOf(row[at]) - columnOf(row[at - 1]);
  const isValue = ({ start, end, size }: Line): boolean => end - start <= size * WIDEST_VALUE;
  const [header = [], ...body] = rows;
  const isTable =
    starts.length >= MIN_COLUMNS &&
    header.filter((cell) => columnOf(cell) > 0).length === starts.length - 1 &&
    rows.every((row) => row.every((_, at) => stepTo(row, at) > 0)) &&
    body.every((row) => row.slice(1).some(isValue));
  if (!isTable || !body.some((row) => row.some((_, at) => at > 0 && stepTo(row, at) > 1))) return rows;
  return rows.map((row) =>
    row.map((cell, at) => ({
      ...cell,
      text: '| '.repeat(at > 0 ? stepTo(row, at) : columnOf(cell)) + cell.text,
    })),
  );
}

/** A column ends wherever a straight line can pass down between the cells. */
function columnStarts(cells: Line[]): number[] {
  const starts: number[] = [];
  let edge = Number.NEGATIVE_INFINITY;
  for (const { start, end } of cells.toSorted((a, b) => a.start - b.start)) {
    if (start > edge) starts.push(start);
    edge = Math.max(edge, end);
  }
  return starts;
}
