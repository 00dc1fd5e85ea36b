import { Failure } from '../failure.ts';

// biome-ignore lint/suspicious/noExplicitAny: each task declares its own input, which `Pool` preserves.
export type Tasks = Record<string, (input: any) => unknown>;

export interface Call {
  task: string;
  input: unknown;
}

/** Errors lose their class between threads, so a failure travels as data. */
export type Outcome = { value: unknown } | { failure: Pick<Failure, 'code' | 'values'> };

/** Makes the default export of a worker module from its tasks. */
export function serve(tasks: Tasks): (call: Call) => Promise<Outcome> {
  return async ({ task, input }) => {
    try {
      return { value: await tasks[task]?.(input) };
    } catch (error) {
      if (error instanceof Failure) return { failure: { code: error.code, values: error.values } };
      throw error;
    }
  };
}
