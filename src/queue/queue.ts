/** Runs a function on job ids, a few at a time. An id that is waiting or running is not added again. */
export interface Queue {
  add(ids: string[]): Promise<void>;
  /** Starts nothing more, and resolves when what is running has ended. */
  close(): Promise<void>;
}

export interface QueueOptions {
  /** Must not reject. */
  run: (id: string) => Promise<void>;
  concurrency: number;
}
