import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Ask, Subject } from './request.ts';
import type { Database } from './tables.ts';

export interface NewRequest {
  /** The same for every delivery of one request. */
  key: string;
  user: string;
  ask: Ask;
  /** Null for a request that is answered on the spot, and stored only so that it is answered once. */
  input: Subject[] | null;
  responseUrl: string | null;
}

interface Batch {
  requests: (NewRequest & { id: string; askedAt: number })[];
  /** The ids of those that were new. */
  stored: Promise<string[]>;
}

const MAX_BATCH = 50;

let sequence = 0;

/** Unguessable, and in order of arrival within a process. */
function newId(now: number): string {
  sequence = (sequence + 1) % 36 ** 4;
  return now.toString(36) + sequence.toString(36).padStart(4, '0') + randomUUID().replaceAll('-', '');
}

/** Stores new requests. Those that arrive together share one commit, which keeps a burst's acknowledgements quick. */
export function createIntake(
  db: Database,
  workspace: string,
): (request: NewRequest) => Promise<string | undefined> {
  let open: Batch | undefined;

  async function store(requests: Batch['requests']): Promise<string[]> {
    await nextTurn();
    if (open?.requests === requests) open = undefined;
    const rows = await db
      .insertInto('requests')
      .values(
        requests.map(({ id, key, user, ask, input, responseUrl, askedAt }) => ({
          id,
          workspace,
          delivery_key: key,
          user_id: user,
          status: input ? 'pending' : 'done',
          ask: JSON.stringify(ask),
          input: input && JSON.stringify(input),
          response_url: input && responseUrl,
          counted: input ? 1 : 0,
          asked_at: askedAt,
        })),
      )
      .onConflict((conflict) => conflict.columns(['workspace', 'delivery_key']).doNothing())
      .returning('id')
      .execute();
    return rows.map(({ id }) => id);
  }

  return async (request) => {
    if (!open || open.requests.length === MAX_BATCH) {
      const requests: Batch['requests'] = [];
      open = { requests, stored: store(requests) };
    }
    const askedAt = Date.now();
    const id = newId(askedAt);
    open.requests.push({ ...request, id, askedAt });
    return (await open.stored).includes(id) ? id : undefined;
  };
}
