import { type Ask, type Job, jobSchema, messageKey, sourceChannelOf } from './job.ts';
import type { JobRow } from './tables.ts';

const parse = (json: string | null): unknown => json && JSON.parse(json);

export function toJob(row: JobRow): Job {
  return jobSchema.parse({
    id: row.id,
    kind: row.kind,
    user: row.user_id,
    status: row.status,
    ask: parse(row.ask),
    input: parse(row.input),
    responseUrl: row.response_url,
    locale: row.locale,
    heading: parse(row.heading),
    failure: parse(row.failure),
    places: parse(row.places),
    counted: row.counted === 1,
    deleted: row.deleted === 1,
    attempts: row.attempts,
    retries: row.retries,
    askedAt: row.asked_at,
    clickedStep: row.clicked_step,
  });
}

export type Changes = Partial<Omit<Job, 'id' | 'user' | 'deleted' | 'retries' | 'askedAt' | 'clickedStep'>>;

const json = (value: object | null | undefined): string | null | undefined => value && JSON.stringify(value);

export const sourceMessageOf = (ask: Ask): string | null =>
  ask.sourceTs ? messageKey(sourceChannelOf(ask), ask.sourceTs) : null;

/** The columns that `changes` names, and no others. */
export function toColumns(changes: Changes): Partial<JobRow> {
  const columns: Partial<JobRow> = {
    kind: changes.kind,
    status: changes.status,
    ask: JSON.stringify(changes.ask),
    source_message: changes.ask && sourceMessageOf(changes.ask),
    input: json(changes.input),
    response_url: changes.responseUrl,
    locale: changes.locale,
    heading: json(changes.heading),
    failure: json(changes.failure),
    places: JSON.stringify(changes.places),
    counted: changes.counted === undefined ? undefined : Number(changes.counted),
    attempts: changes.attempts,
  };
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined));
}
