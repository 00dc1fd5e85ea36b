import { Failure } from '../failure.ts';

// biome-ignore lint/suspicious/noExplicitAny: each task declares its own input, which `Pool` preserves.
export type Tasks = Record<string, (input: any) => unknown>;

export interface Call {
  task: string;
  input: unknown;
  /** Shared with the pool. While it isn't 0, it holds the megabytes that the task allows itself. */
  allowance: Int32Array;
}

/** Errors lose their class between threads, so a failure travels as data. */
export type Outcome = { value: unknown } | { failure: Pick<Failure, 'code' | 'values'> };

/** That of the task which this thread is running. */
let allowance: Int32Array | undefined;

/** Has the pool stop this thread if `work` takes more memory than it should ever need. Outside a pool, it only runs. */
export async function withinMemory<T>(megabytes: number, work: () => Promise<T>): Promise<T> {
  allowance?.fill(megabytes);
  try {
    return await work();
  } finally {
    allowance?.fill(0);
  }
}

/** Makes the default export of a worker module from its tasks. */
export function serve(tasks: Tasks): (call: Call) => Promise<Outcome> {
  return async ({ task, input, ...call }) => {
    allowance = call.allowance;
    try {
      return { value: await tasks[task]?.(input) };
    } catch (error) {
      if (error instanceof Failure) return { failure: { code: error.code, values: error.values } };
      throw error;
    }
  };
}
