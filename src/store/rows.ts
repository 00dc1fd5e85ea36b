import { createHash } from 'node:crypto';
import type { Chain } from '../density/chain.ts';
import { type Request, requestSchema } from './request.ts';
import type { RequestRow } from './tables.ts';

/** The same five summaries have the same id on every card, so that they share their votes. */
export function chainId({ steps }: Chain): string {
  return createHash('sha256')
    .update(JSON.stringify(steps.map((step) => step.summary)))
    .digest('base64url');
}

const parse = (json: string | null): unknown => json && JSON.parse(json);

export function toRequest(row: RequestRow): Request {
  return requestSchema.parse({
    id: row.id,
    user: row.user_id,
    status: row.status,
    ask: parse(row.ask),
    input: parse(row.input),
    responseUrl: row.response_url,
    locale: row.locale,
    heading: parse(row.heading),
    chain: parse(row.chain),
    failure: parse(row.failure),
    places: parse(row.places),
    cacheKey: row.cache_key,
    counted: row.counted === 1,
    deleted: row.deleted === 1,
    attempts: row.attempts,
    retries: row.retries,
    askedAt: row.asked_at,
    clickedAt: row.clicked_at,
  });
}

export type Changes = Partial<Omit<Request, 'id' | 'user' | 'deleted' | 'retries' | 'askedAt' | 'clickedAt'>>;

const json = (value: object | null | undefined): string | null | undefined => value && JSON.stringify(value);

/** The columns that `changes` names, and no others. */
export function toColumns(changes: Changes): Partial<RequestRow> {
  const columns: Partial<RequestRow> = {
    status: changes.status,
    ask: JSON.stringify(changes.ask),
    input: json(changes.input),
    response_url: changes.responseUrl,
    locale: changes.locale,
    heading: json(changes.heading),
    chain: json(changes.chain),
    chain_id: changes.chain && chainId(changes.chain),
    failure: json(changes.failure),
    places: JSON.stringify(changes.places),
    cache_key: changes.cacheKey,
    counted: changes.counted === undefined ? undefined : Number(changes.counted),
    attempts: changes.attempts,
  };
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined));
}
