import type { TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { commonest, type Line, meetUnspaced } from '../print/line.ts';

type Piece = Line & { direction: number };

/** Gaps, in font sizes. */
const WORD_GAP = 0.15;
const UNSPACED_GAP = 0.6;
const GUTTER = 1;

const VERTICAL_PUNCTUATION = /[\ufe10-\ufe19\ufe30-\ufe44]/g;
const KANA_ONLY = /^[\p{sc=Hiragana}\p{sc=Katakana}ー\s]+$/u;

/** A page's lines in reading order. */
export function linesOf(items: TextItem[]): Line[] {
  const pieces = items.filter(({ str }) => str.trim()).map(toPiece);
  const direction = commonest(pieces, (piece) => piece.direction);
  const size = commonest(pieces, (piece) => piece.size);
  const isFurigana = (piece: Piece): boolean => piece.size < size * 0.6 && KANA_ONLY.test(piece.text);
  // What runs at another angle is a watermark, a stamp in the margin or the label of an axis.
  const rows = toRows(pieces.filter((piece) => piece.direction === direction && !isFurigana(piece)));
  return readColumns(rows);
}

function toPiece({ str, dir, transform, width, height }: TextItem): Piece {
  const [a, b, c, d, x, y] = transform;
  const angle = Math.atan2(b, a) - (dir === 'ttb' ? Math.PI / 2 : 0);
  const start = x * Math.cos(angle) + y * Math.sin(angle);
  return {
    text: str.replace(VERTICAL_PUNCTUATION, (mark) => mark.normalize('NFKC')),
    start,
    end: start + (dir === 'ttb' ? height : width),
    height: y * Math.cos(angle) - x * Math.sin(angle),
    size: Math.round(Math.hypot(c, d) * 2) / 2,
    // Upright characters in a vertical line belong with the horizontal headings on the same page.
    direction: Math.round(Math.atan2(b, a) * 4),
  };
}

/** Groups pieces that follow one another at one height, joined except where a wide gap parts them. */
function toRows(pieces: Piece[]): Line[][] {
  const rows: Line[][] = [];
  for (const piece of pieces) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    const size = Math.max(piece.size, last?.size ?? 0);
    if (!row || !last || Math.abs(piece.height - last.height) > size * 0.6) rows.push([piece]);
    else if (piece.start - last.end > size * GUTTER) row.push(piece);
    else row[row.length - 1] = join(last, piece);
  }
  return rows;
}

function join(left: Line, right: Line): Line {
  const gap = Math.max(right.start - left.end, left.start - right.end);
  const { size, height } = left.text.length >= right.text.length ? left : right;
  const isSpace = gap > size * (meetUnspaced(left.text, right.text) ? UNSPACED_GAP : WORD_GAP);
  const text = left.text + (isSpace ? ' ' : '') + right.text;
  return { text, start: Math.min(left.start, right.start), end: Math.max(left.end, right.end), height, size };
}

/**
 * Most writers store one column after the other, which needs no help. Some store each row across both,
 * and a stretch of such rows is read down the left and then down the right.
 */
function readColumns(rows: Line[][]): Line[] {
  const split = rows
    .filter((row) => row.length === 2 && row.every(isColumnWide))
    .flatMap((row) => row.slice(1));
  const whole = (row: Line[]): Line => row.reduce(join);
  if (split.length < 3) return rows.map(whole);
  const gutter = commonest(split, (line) => Math.round(line.start)) - 1;

  const lines: Line[] = [];
  let rightColumn: Line[] = [];
  for (const row of rows) {
    const left = row.filter((line) => line.start < gutter);
    const right = row.filter((line) => line.start >= gutter);
    if (left.some((line) => line.end > gutter)) {
      lines.push(...rightColumn, whole(row));
      rightColumn = [];
      continue;
    }
    if (left.length > 0) lines.push(whole(left));
    if (right.length > 0) rightColumn.push(whole(right));
  }
  return lines.concat(rightColumn);
}

/** Wide enough to be a line of prose rather than a table's cell. */
function isColumnWide({ start, end, size }: Line): boolean {
  return end - start > size * 12;
}
