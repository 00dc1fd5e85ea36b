import type { Generated, Kysely, Selectable } from 'kysely';

/** Times are milliseconds since 1970, flags are 0 or 1, and structured values are JSON text. */
interface JobsTable {
  id: string;
  workspace: string;
  delivery_key: string;
  kind: string;
  user_id: string;
  status: string;
  ask: string;
  input: string | null;
  response_url: string | null;
  locale: Generated<string>;
  heading: string | null;
  failure: string | null;
  places: Generated<string>;
  counted: number;
  deleted: Generated<number>;
  attempts: Generated<number>;
  retries: Generated<number>;
  lease: string | null;
  lease_until: Generated<number>;
  asked_at: number;
  clicked_at: Generated<number>;
  clicked_step: number | null;
  /** Spent on it, over all its runs and retries. */
  tokens: Generated<number>;
  /** Whether expiry has looked at it and let it stay. */
  kept: Generated<number>;
  background: number;
  source_message: string | null;
}

export interface SummariesTable {
  job_id: string;
  workspace: string;
  chain_id: string;
  cache_key: string | null;
  chain: string;
}

export interface WatchesTable {
  workspace: string;
  channel: string;
  user_id: string;
  options: string;
  locale: string;
  /** The last day that had a card, and how many were wanted on it. */
  day: Generated<string>;
  cards: Generated<number>;
}

export interface DigestsTable {
  workspace: string;
  user_id: string;
  channel: string;
  schedule: string;
  time_zone: string;
  options: string;
  since: number;
  due_at: number;
}

export type JobRow = Selectable<JobsTable>;

interface Tables {
  /** The manual gives this name for deleting data by hand. */
  requests: JobsTable;
  summaries: SummariesTable;
  /** The Slack messages that each summary quotes. */
  quotations: { workspace: string; job_id: string; message: string };
  spending: {
    workspace: string;
    day: string;
    user_id: string;
    channel: string;
    requests: number;
    input_tokens: number;
    output_tokens: number;
  };
  watches: WatchesTable;
  digests: DigestsTable;
  marks: { workspace: string; key: string; job_id: string; marked_at: number };
  claims: { workspace: string; cache_key: string; request_id: string };
  votes: { workspace: string; chain_id: string; user_id: string; step: number };
  caught_up: { workspace: string; user_id: string; channel: string; up_to: number };
  preferences: { workspace: string; user_id: string; step: number | null; language: string | null };
}

export type Database = Kysely<Tables>;
