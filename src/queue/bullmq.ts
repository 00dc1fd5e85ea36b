import { Queue as BullQueue, createPostgresBackend, Worker } from 'bullmq';
import { Client } from 'pg';
import { Failure } from '../failure.ts';
import type { Log } from '../ops/log.ts';
import { LEASE_MS } from '../store/leases.ts';
import { createInProcessQueue, type Queue, type QueueOptions } from './queue.ts';

interface PostgresQueueOptions extends QueueOptions {
  databaseUrl: string;
  name: string;
  onError: (error: Error) => void;
  log: Log;
}

/** Why BullMQ can't run on this connection, if it can't. */
export async function findObstacle(databaseUrl: string): Promise<string | undefined> {
  const client = new Client({ connectionString: databaseUrl, connectionTimeoutMillis: 5000 });
  try {
    await client.connect();
    const { rows } = await client.query(
      "select pg_backend_pid() as pid, has_database_privilege(current_database(), 'create') as may_create",
    );
    // A pooler greets its client with a made-up process id. BullMQ needs a session, for LISTEN and its search path.
    if (rows[0].pid !== Object(client).processID) return 'DATABASE_URL leads to a pooler';
    // BullMQ runs CREATE SCHEMA IF NOT EXISTS, which takes the privilege even where the schema exists.
    return rows[0].may_create ? undefined : 'the role has no CREATE on the database';
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new Failure(
      'database_unavailable',
      { name: 'DATABASE_URL', reason: message || String(code) },
      { cause },
    );
  } finally {
    await client.end();
  }
}

/** In the URL, `options` would replace the search path that BullMQ sets. Given beside it, the two are joined. */
function connectionOf(databaseUrl: string) {
  const [address, ...query] = databaseUrl.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  const options = parameters.get('options') ?? undefined;
  parameters.delete('options');
  return { connectionString: `${address}?${parameters}`, options, migrate: true, max: 4 };
}

/** Opens the side of the queue that jobs are added to, and brings its schema up to date. */
export async function openBullQueue(
  databaseUrl: string,
  name: string,
  onError: (error: Error) => void,
): Promise<Queue> {
  // The request's row remembers everything, so a job is removed however it ends and its id can be queued again.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const options = { connection: connectionOf(databaseUrl), defaultJobOptions };
  const queue = new BullQueue(name, options, createPostgresBackend).on('error', onError);
  try {
    await queue.waitUntilReady();
    await queue.getWaitingCount();
  } catch (cause) {
    await queue.close().catch(onError);
    throw new Failure('queue_unavailable', { reason: (cause as Error).message }, { cause });
  }
  return {
    async add(ids) {
      await queue.addBulk(ids.map((id) => ({ name: id, data: {}, opts: { jobId: id } })));
    },
    close: () => queue.close(),
  };
}

/**
 * One BullMQ queue for all replicas or, where that can't run, a queue in each. Leases keep a job to one run either
 * way; without BullMQ, an idle replica hears of a busy one's jobs only at its next sweep.
 */
export async function createPostgresQueue(options: PostgresQueueOptions): Promise<Queue> {
  const { run, concurrency, databaseUrl, name, onError, log } = options;
  const obstacle = await findObstacle(databaseUrl);
  if (obstacle) {
    log.info({ reason: obstacle }, 'queueing in this process');
    return createInProcessQueue(options);
  }

  const queue = await openBullQueue(databaseUrl, name, onError);
  const connection = connectionOf(databaseUrl);
  const worker = new Worker(
    name,
    (job) => run(job.name),
    { connection, concurrency, lockDuration: LEASE_MS, stalledInterval: LEASE_MS / 4, maxStalledCount: 100 },
    createPostgresBackend,
  ).on('error', onError);

  return {
    add: queue.add,
    async close() {
      await worker.close();
      await queue.close();
    },
  };
}
