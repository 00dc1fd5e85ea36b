import type { Worker } from 'tesseract.js';
import { PARSE_TIMEOUT_MS } from '../../limits.ts';
import { bodySize, type Line } from '../print/line.ts';
import { inkShare, type Picture } from './picture.ts';
import { type Model, type RecognizedLine, readLines, SURE, startTesseract } from './tesseract.ts';

/** `unclear` has writing that can't be trusted, and `late` wasn't finished in time. */
export type Recognition = Line[] | 'textless' | 'unclear' | 'late';

/** Recognition stops early enough for what it has read to be handed back. */
export const RECOGNITION_MS = PARSE_TIMEOUT_MS * 0.8;

/** Confidences. A line under `NOISE` is an icon or a smudge. */
const NOISE = 50;
const MIN_CONFIDENCE = 75;
/** With more of a page than this thrown away as noise, some of it was text. */
const MAX_NOISE_SHARE = 0.15;
/** Specks of dust cover less of a page than this, and a short word more. */
const MIN_INK_SHARE = 0.0001;
/** Shapes in any photo pass for a few letters. */
const MIN_CHARACTERS = 12;

/** Lends `use` a way to recognize pictures until `deadline`, and then stops the threads that it took. */
export async function withRecognition<T>(
  deadline: number,
  use: (recognize: (picture: Picture) => Promise<Recognition>) => Promise<T>,
): Promise<T> {
  const workers = new Map<Model, Promise<Worker>>();
  // A document's pages tend to share a language, so the last model that did well goes first.
  let models: Model[] = ['eng', 'jpn', 'jpn_vert'];
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<'late'>((resolve) => {
    timer = setTimeout(resolve, deadline - Date.now(), 'late');
  });

  async function recognize(picture: Picture): Promise<Recognition> {
    if (inkShare(picture) < MIN_INK_SHARE) return Date.now() < deadline ? 'textless' : 'late';
    let best: RecognizedLine[] = [];
    for (const model of models) {
      if (model === 'jpn_vert' && confidenceOf(best) >= MIN_CONFIDENCE) continue;
      if (Date.now() >= deadline) return 'late';
      const worker = workers.get(model) ?? startTesseract(model);
      workers.set(model, worker);
      const lines = await readLines(await worker, model, picture);
      const isBetter = confidenceOf(lines) > confidenceOf(best);
      if (isBetter) models = [model, ...models.filter((other) => other !== model)];
      best = isBetter ? withSurerLines(lines, best) : withSurerLines(best, lines);
      if (best.length > 0 && best.every((line) => line.confidence >= SURE || line.text.length < 4)) break;
    }
    return judge(best);
  }

  try {
    return await use((picture) => Promise.race([recognize(picture), late]));
  } finally {
    clearTimeout(timer);
    await Promise.allSettled([...workers.values()].map(async (worker) => (await worker).terminate()));
  }
}

function lengthOf(lines: Line[]): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

function confidenceOf(lines: RecognizedLine[]): number {
  return lines.reduce((sum, line) => sum + line.confidence * line.text.length, 0) / (lengthOf(lines) || 1);
}

/** Takes each line from the model that was surer of it, since a conversation may mix the two languages. */
function withSurerLines(lines: RecognizedLine[], others: RecognizedLine[]): RecognizedLine[] {
  return lines.map((line) => {
    const isSame = (other: Line): boolean =>
      Math.abs(other.height - line.height) < line.size / 2 &&
      Math.abs(other.start - line.start) + Math.abs(other.end - line.end) < line.size * 2;
    return others.find((other) => isSame(other) && other.confidence > line.confidence) ?? line;
  });
}

function judge(lines: RecognizedLine[]): Recognition {
  const legible = lines.filter((line) => line.confidence >= NOISE);
  const noise = lengthOf(lines) - lengthOf(legible);
  if (lengthOf(lines) < MIN_CHARACTERS && confidenceOf(lines) < SURE) return 'textless';
  if (confidenceOf(legible) < MIN_CONFIDENCE || noise > lengthOf(lines) * MAX_NOISE_SHARE) return 'unclear';
  // A line's measured size varies with the letters in it, which mustn't pass for a change of type.
  const usual = bodySize(legible);
  return legible.map((line) => (Math.abs(line.size / usual - 1) < 0.3 ? { ...line, size: usual } : line));
}
