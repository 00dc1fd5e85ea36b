import { appendFileSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { type Numbered, parseLine, splitLines } from './json-lines.ts';
import { fileFailure } from './problems.ts';
import { idSchema } from './records.ts';

const stampSchema = z.object({
  /** A digest of the command, model, prompt and options. */
  recipe: z.string(),
  id: idSchema,
  /** A digest of the text that the result was made from. */
  input: z.string(),
});

export type Stamp = z.infer<typeof stampSchema>;

interface ResultsFile<Result> {
  /** What earlier runs finished. */
  finished: Numbered<Stamp & Result>[];
  append(result: Stamp & Result): void;
}

/** The recipe comes first, so that even the start of a line shows whose it is. */
export const toLine = ({ recipe, ...rest }: Stamp): string => `${JSON.stringify({ recipe, ...rest })}\n`;

function isCutShort(bytes: Buffer, recipe: string): boolean {
  const opening = JSON.stringify({ recipe }).slice(0, -1);
  return opening.startsWith(bytes.toString('utf8', 0, opening.length));
}

function writing<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileFailure('eval_unwritable', path, error);
  }
}

function load(path: string): Buffer {
  // Reading a pipe or a terminal would wait for ever.
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('not an ordinary file');
  return readFileSync(path, { flag: 'a+' });
}

/**
 * Opens a file to add results to, creating it if need be. It is changed only if everything in it was made by the
 * same recipe, and then the only thing removed is a last line that an interruption cut short.
 */
export function openResults<Result>(
  path: string,
  recipe: string,
  resultSchema: z.ZodType<Result>,
): ResultsFile<Result> {
  const content = writing(path, () => load(path));
  const lines = splitLines(content);
  const finished: Numbered<Stamp & Result>[] = [];
  for (const [index, bytes] of lines.entries()) {
    const parsed = parseLine(bytes, stampSchema.loose());
    if (!parsed) continue;
    const line = index + 1;
    const unterminated = line === lines.length;
    if ('record' in parsed) {
      if (parsed.record.recipe !== recipe) throw new Failure('eval_other_settings', { path });
      const { data } = resultSchema.safeParse(parsed.record);
      if (!data) throw new Failure('eval_foreign_output', { path, line });
      finished.push({ ...stampSchema.parse(parsed.record), ...data, line });
      if (unterminated) writing(path, () => appendFileSync(path, '\n'));
    } else if (unterminated && isCutShort(bytes, recipe)) {
      writing(path, () => truncateSync(path, content.length - bytes.length));
    } else {
      throw new Failure('eval_foreign_output', { path, line });
    }
  }
  // Written at once and whole, so that results neither interleave nor wait in a buffer when the process is killed.
  return { finished, append: (result) => writing(path, () => appendFileSync(path, toLine(result))) };
}
