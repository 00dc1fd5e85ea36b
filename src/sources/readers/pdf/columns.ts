import type { Line } from '../print/line.ts';
import { joinCells, type Row } from './rows.ts';

/** In font sizes: wide enough to be a line of prose rather than a table's cell. */
const COLUMN_WIDTH = 9;
const MIN_ROWS = 3;

/**
 * Most writers store one column after the other, which needs no help. Some store each row across them all,
 * and a stretch of such rows is read down one column and then the next.
 */
export function readColumns(rows: Row[]): Line[] {
  const gutters = guttersOf(rows);
  const lines: Line[] = [];
  let columns: Line[][] = [];
  for (const row of rows) {
    if (row.some(({ start, end }) => gutters.some((gutter) => start < gutter && end > gutter))) {
      lines.push(...columns.flat(), joinCells(row));
      columns = [];
      continue;
    }
    const columnOf = ({ start }: Line): number => gutters.filter((gutter) => start >= gutter).length;
    for (const column of new Set(row.map(columnOf))) {
      columns[column] ??= [];
      columns[column].push(joinCells(row.filter((cell) => columnOf(cell) === column)));
    }
  }
  return lines.concat(columns.flat());
}

/** Where each column but the first begins. */
function guttersOf(rows: Row[]): number[] {
  const isWide = ({ start, end, size }: Line): boolean => end - start > size * COLUMN_WIDTH;
  const split = rows.filter((row) => row.length > 1 && row.every(isWide));
  // Lines of prose start in the middle of a sentence, and a table's cells with a capital or a figure.
  const cells = split.flat();
  if (cells.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text)).length < cells.length / 5) return [];

  const starts = split.flatMap((row) => row.slice(1)).sort((a, b) => a.start - b.start);
  const gutters: number[] = [];
  starts.forEach(({ start, size }, at) => {
    const isShared = (starts[at + MIN_ROWS - 1]?.start ?? Number.POSITIVE_INFINITY) - start < 2;
    const isNew = gutters.every((gutter) => start - gutter > size * COLUMN_WIDTH);
    if (isShared && isNew) gutters.push(start - 1);
  });
  return gutters;
}
