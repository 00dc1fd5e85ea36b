import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Tesseract from 'tesseract.js';
import { isUnspaced, type Line } from '../print/line.ts';
import { type Picture, toPgm } from './picture.ts';

/** The names of Tesseract's models. The Japanese ones know Latin letters too, but less well. */
export type Model = 'eng' | 'jpn' | 'jpn_vert';

/** `confidence` is from 0 to 100. */
export type RecognizedLine = Line & { confidence: number };

/** A line read with this confidence is seldom wrong. */
export const SURE = 80;
/** The Japanese models are this much surer of a line of English than they should be. */
const OVERCONFIDENCE = 20;

/** Starts a thread for one model. Unless told otherwise, tesseract.js downloads the model and saves it in the working folder. */
export function startTesseract(model: Model): Promise<Tesseract.Worker> {
  const folder = dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${model}`));
  return new Promise((resolve, reject) => {
    const options = { langPath: join(folder, '4.0.0_best_int'), cacheMethod: 'none', errorHandler: reject };
    // Its remarks would go to standard error.
    const config = 'debug_file /dev/null';
    Tesseract.createWorker(model, Tesseract.OEM.LSTM_ONLY, options, config).then(resolve, reject);
  });
}

export async function readLines(
  worker: Tesseract.Worker,
  model: Model,
  picture: Picture,
): Promise<RecognizedLine[]> {
  const isVertical = model === 'jpn_vert';
  async function read(mode: Tesseract.PSM): Promise<RecognizedLine[]> {
    await worker.setParameters({ tessedit_pageseg_mode: mode, preserve_interword_spaces: '1' });
    const { data } = await worker.recognize(
      toPgm(picture),
      { rotateAuto: !isVertical },
      { text: false, blocks: true },
    );
    return (data.blocks ?? [])
      .flatMap((block) => block.paragraphs)
      .flatMap((paragraph) => paragraph.lines)
      .map((line) => toLine(line, model))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  }

  // Tesseract's search for columns takes a table apart and loses its short cells. Such a page is read again, across.
  const byColumn = await read(Tesseract.PSM.AUTO);
  const sideBySide = byColumn.flatMap((left) =>
    byColumn
      .filter((right) => right.start > left.end && Math.abs(right.height - left.height) < left.size / 2)
      .map((right) => [left, right].filter(isProse).length),
  );
  if (isVertical || sideBySide.includes(2) || (sideBySide.length < 2 && byColumn.some(isProse)))
    return byColumn;
  const byRow = await read(Tesseract.PSM.SINGLE_BLOCK);
  // Short lines beside prose may be a sidebar, which is better kept apart unless text was lost.
  const needed = countLetters(byColumn) * (sideBySide.includes(1) ? 1.03 : 0.98);
  return countLetters(byRow.filter(({ confidence }) => confidence >= SURE)) > needed ? byRow : byColumn;
}

function isProse({ start, end, size }: Line): boolean {
  return end - start > size * 12;
}

function countLetters(lines: Line[]): number {
  return lines.reduce((sum, { text }) => sum + (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0), 0);
}

function toLine(
  { text, bbox, baseline, rowAttributes, words, confidence }: Tesseract.Line,
  model: Model,
): RecognizedLine {
  const size = Math.max(1, Math.round(rowAttributes.rowHeight));
  const gaps = words
    .slice(1)
    .map((word, at): [number, number] => [words[at]?.bbox.x1 ?? 0, word.bbox.x0])
    .filter(([start, end]) => end - start > size * 1.5);
  const place =
    model === 'jpn_vert'
      ? { start: bbox.y0, end: bbox.y1, height: (bbox.x0 + bbox.x1) / 2 }
      : { start: bbox.x0, end: bbox.x1, height: -(baseline.y0 + baseline.y1) / 2, gaps };
  const isForeign = model !== 'eng' && !isUnspaced(text) && /[a-z]{3}/i.test(text);
  return { ...place, text: mend(text), size, confidence: confidence - (isForeign ? OVERCONFIDENCE : 0) };
}

/** Undoes Tesseract's habits: spaces inside Japanese, and a bar for the word "I". */
function mend(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/(?<=(.)) (?=(.))/gu, (space, left, right) =>
      isUnspaced(left) && isUnspaced(right) ? '' : space,
    )
    .replace(/(?<=^|\s)\|(?= \p{Ll}|['’]\p{Ll})/gu, 'I');
}
