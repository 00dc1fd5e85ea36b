import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { fileFailure, listProblems, type Problem } from './problems.ts';

/** A record with the number of the line that it came from. */
export type Numbered<T> = T & { line: number };

const NEWLINE = 0x0a;
const decoder = new TextDecoder();

/**
 * The bytes of each line; the last is what follows the last newline. Splitting before decoding lets a file be
 * longer than the longest string, and readline would also split at U+2028, which JSON leaves unescaped.
 */
export function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return [...lines, bytes.subarray(start)];
}

function describe({ path, message }: z.core.$ZodIssue): string {
  return path.length > 0 ? `${z.core.toDotPath(path)} ${message}` : message;
}

/** A line's record, or why it has none. Nothing for a blank line. */
export function parseLine<T>(
  bytes: Buffer,
  schema: z.ZodType<T>,
): { record: T } | { cause: string } | undefined {
  const text = decoder.decode(bytes).trim();
  if (text === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { cause: `not valid JSON (${(error as SyntaxError).message})` };
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return { record: parsed.data };
  return { cause: parsed.error.issues.slice(0, 3).map(describe).join('; ') };
}

export const nameOf = (path: string): string => (path === '-' ? 'Standard input' : path);

export function refuseProblems(path: string, problems: Problem[]): void {
  if (problems.length === 0) return;
  const values = { path: nameOf(path), count: problems.length, problems: listProblems(problems) };
  throw new Failure('eval_bad_lines', values);
}

async function load(path: string): Promise<Buffer> {
  try {
    return await (path === '-' ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw fileFailure('eval_unreadable', path, error);
  }
}

/** Reads a whole file, or `-`, and reports its bad lines together, before anything is spent on the good ones. */
export async function readJsonLines<T extends object>(
  path: string,
  schema: z.ZodType<T>,
): Promise<Numbered<T>[]> {
  const records: Numbered<T>[] = [];
  const problems: Problem[] = [];
  for (const [index, bytes] of splitLines(await load(path)).entries()) {
    const line = index + 1;
    // UTF-16 without a byte order mark can pass for UTF-8 with NULs.
    if (!isUtf8(bytes) || bytes.includes(0)) throw new Failure('eval_not_utf8', { path: nameOf(path), line });
    const parsed = parseLine(bytes, schema);
    if (parsed && 'record' in parsed) records.push({ ...parsed.record, line });
    else if (parsed) problems.push({ line, cause: parsed.cause });
  }
  refuseProblems(path, problems);
  if (records.length === 0) throw new Failure('eval_empty', { path: nameOf(path) });
  return records;
}

/** Applies `work` to each record in turn, and reports a `Failure` as a fault of that line. */
export async function mapJsonLines<T extends object, Result>(
  path: string,
  schema: z.ZodType<T>,
  work: (record: T) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const problems: Problem[] = [];
  for (const record of await readJsonLines(path, schema)) {
    try {
      results.push(await work(record));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problems.push({ line: record.line, cause: error.message });
    }
  }
  refuseProblems(path, problems);
  return results;
}
