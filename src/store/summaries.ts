import { type Selectable, type SqlBool, sql } from 'kysely';
import type { Chain } from '../density/chain.ts';
import { chainSchema } from '../density/chain-schema.ts';
import type { Job } from './job.ts';
import type { Database, SummariesTable } from './tables.ts';

/** What a job made. Each job holds its own copy, so deleting the last card of a chain leaves none behind. */
export interface Summary {
  /** The same on every copy of a chain, so that its cards share their votes. */
  chainId: string;
  chain: Chain;
  /** Set when the chain is whole, and so may serve other jobs. */
  cacheKey: string | null;
}

export interface JobWithChain {
  job: Job;
  chain: Chain;
}

export interface Summaries {
  of(jobId: string): Promise<Summary | undefined>;
  /** Those of the jobs that have a summary, in the same order. */
  withChains(jobs: Job[]): Promise<JobWithChain[]>;
  cached(key: string): Promise<Summary | undefined>;
  /** The latest few jobs that hold the chain with this key. */
  holders(key: string): Promise<string[]>;
}

const MAX_HOLDERS = 20;

/** A condition for a query on `requests`. */
export const HAS_SUMMARY = sql<SqlBool>`exists (select 1 from summaries where summaries.job_id = requests.id)`;

/** The Slack messages that a chain holds words of, each as its `messageKey`. */
export function quotedMessages({ steps, outcomes = [] }: Chain): string[] {
  const places = [...steps.flatMap(({ sources }) => sources), ...outcomes].flatMap(
    (citation) => citation.places ?? [],
  );
  const keys = places.flatMap((place) =>
    place && 'message' in place ? (/\w+\/p\d+(?=\?|$)/.exec(place.message) ?? []) : [],
  );
  return [...new Set(keys)];
}

function toSummary(row: Selectable<SummariesTable> | undefined): Summary | undefined {
  return (
    row && { chainId: row.chain_id, chain: chainSchema.parse(JSON.parse(row.chain)), cacheKey: row.cache_key }
  );
}

export function createSummaries(db: Database, workspace: string): Summaries {
  const all = db.selectFrom('summaries').where('workspace', '=', workspace);
  const of: Summaries['of'] = async (jobId) =>
    toSummary(await all.selectAll().where('job_id', '=', jobId).executeTakeFirst());
  return {
    of,
    async withChains(jobs) {
      const found = await Promise.all(jobs.map(({ id }) => of(id)));
      return jobs.flatMap((job, at) => (found[at] ? { job, chain: found[at].chain } : []));
    },
    cached: async (key) =>
      toSummary(await all.selectAll().where('cache_key', '=', key).limit(1).executeTakeFirst()),
    async holders(key) {
      const latest = all
        .select('job_id')
        .where('cache_key', '=', key)
        .orderBy('job_id', 'desc')
        .limit(MAX_HOLDERS);
      return (await latest.execute()).map((row) => row.job_id);
    },
  };
}
