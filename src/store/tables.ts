import type { Generated, Kysely, Selectable } from 'kysely';

/** Times are milliseconds since 1970, flags are 0 or 1, and structured values are JSON text. */
interface RequestsTable {
  id: string;
  workspace: string;
  delivery_key: string;
  user_id: string;
  status: string;
  ask: string;
  input: string | null;
  response_url: string | null;
  locale: Generated<string>;
  heading: string | null;
  chain: string | null;
  failure: string | null;
  places: Generated<string>;
  cache_key: string | null;
  chain_id: string | null;
  counted: number;
  deleted: Generated<number>;
  attempts: Generated<number>;
  retries: Generated<number>;
  lease: string | null;
  lease_until: Generated<number>;
  asked_at: number;
  clicked_at: Generated<number>;
}

export type RequestRow = Selectable<RequestsTable>;

interface Tables {
  requests: RequestsTable;
  claims: { workspace: string; cache_key: string; request_id: string };
  votes: { workspace: string; chain_id: string; user_id: string; step: number };
  preferences: { workspace: string; user_id: string; step: number | null; language: string | null };
}

export type Database = Kysely<Tables>;
