import { Queue as BullQueue, createPostgresBackend, Worker } from 'bullmq';
import { LEASE_MS } from '../store/leases.ts';
import type { Queue, QueueOptions } from './queue.ts';

interface BullOptions extends QueueOptions {
  databaseUrl: string;
  name: string;
  onError: (error: Error) => void;
}

export async function createBullQueue({
  run,
  concurrency,
  databaseUrl,
  name,
  onError,
}: BullOptions): Promise<Queue> {
  const connection = { connectionString: databaseUrl, migrate: true, max: 4 };
  // The request's row remembers everything, so a job is removed however it ends and its id can be queued again.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const queue = new BullQueue(name, { connection, defaultJobOptions }, createPostgresBackend).on(
    'error',
    onError,
  );
  await queue.waitUntilReady();
  const worker = new Worker(
    name,
    (job) => run(job.name),
    { connection, concurrency, lockDuration: LEASE_MS, stalledInterval: LEASE_MS / 4, maxStalledCount: 100 },
    createPostgresBackend,
  ).on('error', onError);

  return {
    async add(ids) {
      await queue.addBulk(ids.map((id) => ({ name: id, data: {}, opts: { jobId: id } })));
    },
    async close() {
      await worker.close();
      await queue.close();
    },
  };
}
