import PQueue from 'p-queue';
import type { Queue, QueueOptions } from './queue.ts';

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
