import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { z } from 'zod';
import { Failure } from '../failure.ts';
import type { FailureCode } from '../phrases/failures.ts';
import { type Numbered, readJsonLines, refuseProblems } from './json-lines.ts';
import { listProblems, type Problem } from './problems.ts';
import type { ArticleLine } from './records.ts';
import { openResults, type Stamp } from './results-file.ts';

/** Slow or costly work to do on each line of a file. */
export interface Batch<Input, Result> {
  schema: z.ZodType<Input>;
  /** Checks a result that an earlier run left. */
  resultSchema: z.ZodType<Result>;
  /** Everything, besides the line, that decides a result. */
  recipe: unknown[];
  /** The part of a line that decides its result. */
  basis(input: Input): unknown;
  work(input: Input, signal: AbortSignal): Promise<Result>;
}

export interface BatchOptions<Input, Result> {
  concurrency: number;
  /** The file that keeps results and lets a run resume. */
  out?: string;
  /** Called for results from earlier runs too. */
  onResult?: (result: Stamp & Result, input: Input) => void;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  total: number;
  done: number;
  failed: Problem[];
}

interface Task<Input> {
  stamp: Stamp;
  input: Numbered<Input>;
}

/** Failures that every later line would meet too. */
const FATAL: FailureCode[] = [
  'model_key',
  'model_quota',
  'model_unknown',
  'model_unreachable',
  'model_window_small',
  'eval_unwritable',
];

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

/** A line without an id is known by its text, which unlike its number survives edits to the file. */
async function readTasks<Input extends ArticleLine>(
  path: string,
  batch: Batch<Input, unknown>,
): Promise<Map<string, Task<Input>>> {
  const recipe = digest(batch.recipe);
  const tasks = new Map<string, Task<Input>>();
  const repeats: Problem[] = [];
  for (const input of await readJsonLines(path, batch.schema)) {
    const basis = digest(batch.basis(input));
    const id = (input.id === '' ? undefined : input.id) ?? basis;
    const first = tasks.get(String(id))?.input.line;
    const repeated = id === basis ? 'text' : 'id';
    if (first) repeats.push({ line: input.line, cause: `repeats the ${repeated} of line ${first}` });
    else tasks.set(String(id), { stamp: { recipe, id, input: basis }, input });
  }
  refuseProblems(path, repeats);
  return tasks;
}

/** Does the work on every line that has no result yet. A line that fails is noted, and the rest go on. */
export async function runBatch<Input extends ArticleLine, Result extends object>(
  path: string,
  batch: Batch<Input, Result>,
  { concurrency, out, onResult, onProgress }: BatchOptions<Input, Result>,
): Promise<Progress> {
  const tasks = await readTasks(path, batch);
  const progress: Progress = { total: tasks.size, done: 0, failed: [] };
  const finish = (result: Stamp & Result, input: Input): void => {
    onResult?.(result, input);
    progress.done++;
  };

  const file = out === undefined ? undefined : openResults(out, digest(batch.recipe), batch.resultSchema);
  for (const result of file?.finished ?? []) {
    const id = String(result.id);
    const task = tasks.get(id);
    if (!task) continue;
    if (task.stamp.input !== result.input)
      throw new Failure('eval_input_changed', {
        path: String(out),
        line: result.line,
        id: JSON.stringify(result.id),
      });
    tasks.delete(id);
    finish(result, task.input);
  }
  onProgress?.(progress);

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const waiting = tasks.values();
  async function drain(): Promise<void> {
    for (const { stamp, input } of waiting) {
      if (stop.signal.aborted) return;
      try {
        const result = { ...stamp, ...(await batch.work(input, stop.signal)) };
        file?.append(result);
        finish(result, input);
      } catch (error) {
        if (error instanceof Failure && !FATAL.includes(error.code))
          progress.failed.push({ line: input.line, cause: error.message });
        else stop.abort(error);
      }
      onProgress?.(progress);
    }
  }
  await Promise.all(Array.from({ length: concurrency }, drain));
  stop.signal.throwIfAborted();
  return progress;
}

export function refuseFailed({ total, failed }: Progress): void {
  if (failed.length > 0)
    throw new Failure('eval_some_failed', { count: failed.length, total, problems: listProblems(failed) });
}
