import { Failure } from '../failure.ts';
import { USUAL_WORDS } from '../options.ts';
import { charactersIn, sourceText } from '../sources/passages.ts';
import { checkLength, checkWords, MAX_CHARACTERS } from '../sources/size.ts';
import type { Source } from '../sources/source.ts';
import { isBrief, type Unit, unitOf, wordsToUnit } from '../text/length.ts';
import type { WriteOptions } from './writer.ts';

const FEWEST_USUAL_WORDS = 20;
const SURELY_ENOUGH_WORDS = 1000;

export interface Target {
  /** The summary's language: an ISO 639-1 code, or `und`. */
  language: string;
  unit: Unit;
  /** The length of each step, in `unit`. */
  length: number;
}

/** What to aim for: by default a third of a short source, and never more than half of any. */
export function targetFor(source: Source, options: Pick<WriteOptions, 'language' | 'words'>): Target {
  checkWords(source.words);
  // Putting a long source's text together takes time, and is needed only near the limits.
  if (source.words < SURELY_ENOUGH_WORDS && isBrief(sourceText(source))) throw new Failure('too_short');
  if (charactersIn(source) > MAX_CHARACTERS) checkLength(sourceText(source));

  const usual = Math.min(USUAL_WORDS, Math.max(FEWEST_USUAL_WORDS, source.words / 3));
  const words = Math.min(options.words ?? usual, source.words / 2);
  const language = options.language ?? source.language;
  const unit = unitOf(language);
  return { language, unit, length: wordsToUnit(words, unit) };
}
