import { type CaughtUp, createCaughtUp } from './caught-up.ts';
import { type Claims, createClaims } from './claims.ts';
import { createDigests, type Digests } from './digests.ts';
import { createJobs, type Jobs } from './jobs.ts';
import { createLeases, type Leases } from './leases.ts';
import { createMarks, type Marks } from './marks.ts';
import { createPreferences, type Preferences } from './preferences.ts';
import { createSpending, type Spending } from './spending.ts';
import { createSummaries, type Summaries } from './summaries.ts';
import type { Database } from './tables.ts';
import { createVotes, type Votes } from './votes.ts';
import { createWatches, type Watches } from './watches.ts';

export interface Store {
  jobs: Jobs;
  leases: Leases;
  summaries: Summaries;
  claims: Claims;
  votes: Votes;
  preferences: Preferences;
  caughtUp: CaughtUp;
  watches: Watches;
  digests: Digests;
  marks: Marks;
  spending: Spending;
}

/** One workspace's view of the database. Nothing in it can reach another's rows. */
export function createStore(db: Database, workspace: string): Store {
  return {
    jobs: createJobs(db, workspace),
    leases: createLeases(db, workspace),
    summaries: createSummaries(db, workspace),
    claims: createClaims(db, workspace),
    votes: createVotes(db, workspace),
    preferences: createPreferences(db, workspace),
    caughtUp: createCaughtUp(db, workspace),
    watches: createWatches(db, workspace),
    digests: createDigests(db, workspace),
    marks: createMarks(db, workspace),
    spending: createSpending(db, workspace),
  };
}
