import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Ask, isUnasked, type Job, type Subject } from './job.ts';
import { sourceMessageOf } from './rows.ts';
import type { Database } from './tables.ts';

export interface NewJob {
  /** The same for every delivery of one job. */
  key: string;
  kind: Job['kind'];
  user: string;
  locale?: Job['locale'];
  ask: Ask;
  /** Null for a job that is answered on the spot, and stored only so that it is answered once. */
  input: Subject[] | null;
  responseUrl?: string | null;
}

interface Batch {
  jobs: (NewJob & { id: string; askedAt: number })[];
  /** The ids of those that were new. */
  stored: Promise<string[]>;
}

const MAX_BATCH = 50;
/** The kinds that count towards a person's hourly limit. */
const COUNTED: Job['kind'][] = ['summary', 'question', 'catchup'];

let sequence = 0;

/** Unguessable, and in order of arrival within a process. */
function newId(now: number): string {
  sequence = (sequence + 1) % 36 ** 4;
  return now.toString(36) + sequence.toString(36).padStart(4, '0') + randomUUID().replaceAll('-', '');
}

/** Stores new jobs. Those that arrive together share one commit, which keeps a burst's acknowledgements quick. */
export function createIntake(db: Database, workspace: string): (job: NewJob) => Promise<string | undefined> {
  let open: Batch | undefined;

  async function store(jobs: Batch['jobs']): Promise<string[]> {
    await nextTurn();
    if (open?.jobs === jobs) open = undefined;
    const rows = await db
      .insertInto('requests')
      .values(
        jobs.map(({ id, key, kind, user, locale = 'en', ask, input, responseUrl, askedAt }) => ({
          id,
          workspace,
          delivery_key: key,
          kind,
          user_id: user,
          status: input ? 'pending' : 'done',
          ask: JSON.stringify(ask),
          locale,
          source_message: sourceMessageOf(ask),
          background: Number(isUnasked(ask)),
          input: input && JSON.stringify(input),
          response_url: (input && responseUrl) ?? null,
          counted: input && COUNTED.includes(kind) && !isUnasked(ask) ? 1 : 0,
          asked_at: askedAt,
        })),
      )
      .onConflict((conflict) => conflict.columns(['workspace', 'delivery_key']).doNothing())
      .returning('id')
      .execute();
    return rows.map(({ id }) => id);
  }

  return async (job) => {
    if (!open || open.jobs.length === MAX_BATCH) {
      const jobs: Batch['jobs'] = [];
      open = { jobs, stored: store(jobs) };
    }
    const askedAt = Date.now();
    const id = newId(askedAt);
    open.jobs.push({ ...job, id, askedAt });
    return (await open.stored).includes(id) ? id : undefined;
  };
}
