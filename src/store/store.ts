import { type Cache, createCache } from './cache.ts';
import { createLeases, type Leases } from './leases.ts';
import { createPreferences, type Preferences } from './preferences.ts';
import { createRequests, type Requests } from './requests.ts';
import type { Database } from './tables.ts';
import { createVotes, type Votes } from './votes.ts';

export interface Store {
  requests: Requests;
  leases: Leases;
  cache: Cache;
  votes: Votes;
  preferences: Preferences;
}

/** One workspace's view of the database. Nothing in it can reach another's rows. */
export function createStore(db: Database, workspace: string): Store {
  return {
    requests: createRequests(db, workspace),
    leases: createLeases(db, workspace),
    cache: createCache(db, workspace),
    votes: createVotes(db, workspace),
    preferences: createPreferences(db, workspace),
  };
}
