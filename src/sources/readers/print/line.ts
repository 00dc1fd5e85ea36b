import { exactWords, SPACELESS } from '../../../text/length.ts';

/** A printed line. Positions follow the writing: `start` and `end` along it, `height` across it and falling from line to line. */
export interface Line {
  text: string;
  start: number;
  end: number;
  height: number;
  size: number;
  /** The wide blanks within it, each from where one cell ends to where the next starts. */
  gaps?: [number, number][];
}

export const SENTENCE_END = /[.!?:。！？．]["'”’)）」]?$/;

const UNSPACED = new RegExp(`[${SPACELESS}、。，．「」（）\u2e80-\u2fdf\ufe10-\ufe19\ufe30-\ufe48]`, 'u');

/** The value that most of the text has. Lines whose value is NaN have no say. */
export function commonest<T extends { text: string }>(
  lines: T[],
  valueFor: (line: T, index: number) => number,
): number {
  const weights = new Map<number, number>();
  lines.forEach((line, index) => {
    const value = valueFor(line, index);
    if (!Number.isNaN(value)) weights.set(value, (weights.get(value) ?? 0) + line.text.length);
  });
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

export function bodySize(lines: Line[]): number {
  return commonest(lines, (line) => line.size);
}

export function wordsIn(lines: Line[]): number {
  return exactWords(lines.map(({ text }) => text).join(' '));
}

export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text);
}

/** Whether two texts meet in a script that puts no spaces between words. */
export function meetUnspaced(left: string, right: string): boolean {
  return isUnspaced(left.slice(-1) + right.slice(0, 1));
}
