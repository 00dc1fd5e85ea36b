import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Tesseract from 'tesseract.js';
import { isUnspaced, type Line } from '../print/line.ts';
import { type Picture, toPgm } from './picture.ts';

/** The names of Tesseract's models. The Japanese ones know Latin letters too, but less well. */
export type Model = 'eng' | 'jpn' | 'jpn_vert';

/** `confidence` is from 0 to 100. */
export type RecognizedLine = Line & { confidence: number };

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
  await worker.setParameters({ tessedit_pageseg_mode: Tesseract.PSM.AUTO, preserve_interword_spaces: '1' });
  const { data } = await worker.recognize(
    toPgm(picture),
    { rotateAuto: !isVertical },
    { text: false, blocks: true },
  );
  return (data.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .map((line) => toLine(line, isVertical))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

function toLine(
  { text, bbox, baseline, rowAttributes, confidence }: Tesseract.Line,
  isVertical: boolean,
): RecognizedLine {
  const place = isVertical
    ? { start: bbox.y0, end: bbox.y1, height: (bbox.x0 + bbox.x1) / 2 }
    : { start: bbox.x0, end: bbox.x1, height: -(baseline.y0 + baseline.y1) / 2 };
  return { ...place, text: mend(text), size: Math.max(1, Math.round(rowAttributes.rowHeight)), confidence };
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
