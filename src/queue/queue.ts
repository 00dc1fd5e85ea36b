import PQueue from 'p-queue';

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

export function createInProcessQueue({ run, concurrency }: QueueOptions): Queue {
  const queue = new PQueue({ concurrency });
  const queued = new Set<string>();
  return {
    async add(ids) {
      for (const id of ids) {
        if (queued.has(id)) continue;
        queued.add(id);
        void queue.add(() => run(id).finally(() => queued.delete(id)));
      }
    },
    close() {
      queue.pause();
      return queue.onPendingZero();
    },
  };
}
