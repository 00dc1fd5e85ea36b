import { join } from 'node:path';
import type { z } from 'zod';
import { readJsonLines } from '../src/evaluation/json-lines.ts';
import { toPassages } from '../src/sources/passages.ts';
import type { Source } from '../src/sources/source.ts';
import { countWords } from '../src/text/length.ts';

/** Reads a file from the data folder that the command line names. */
export function readData<T extends object>(name: string, schema: z.ZodType<T>): Promise<T[]> {
  const folder = process.argv[2];
  if (!folder) throw new Error('Name the data folder: npx tsx bench/NAME.ts DATA');
  return readJsonLines(join(folder, name), schema);
}

export function asSource(text: string, language: string, title = ''): Source {
  return {
    title,
    kind: 'article',
    passages: toPassages(text),
    omitted: [],
    language,
    words: countWords(text),
  };
}

/** Prints figures for the even rows, on which the rules were developed, for the odd rows, and for all. */
export function report<T>(title: string, rows: T[], figures: (rows: T[]) => Record<string, unknown>): void {
  const half = (parity: number): T[] => rows.filter((_, at) => at % 2 === parity);
  console.log(title);
  console.table({ development: figures(half(0)), 'held out': figures(half(1)), all: figures(rows) });
}

export function share(outcomes: boolean[]): string {
  const hits = outcomes.filter(Boolean).length;
  return `${((100 * hits) / outcomes.length).toFixed(1)}% (${hits}/${outcomes.length})`;
}
