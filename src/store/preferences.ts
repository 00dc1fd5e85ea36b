import type { Database } from './tables.ts';

/** A person's defaults. Null means the workspace's. */
export interface Preference {
  step: number | null;
  language: string | null;
}

export interface Preferences {
  get(user: string): Promise<Preference>;
  set(user: string, changes: Partial<Preference>): Promise<void>;
}

export function createPreferences(db: Database, workspace: string): Preferences {
  return {
    async get(user) {
      const row = await db
        .selectFrom('preferences')
        .select(['step', 'language'])
        .where('workspace', '=', workspace)
        .where('user_id', '=', user)
        .executeTakeFirst();
      return row ?? { step: null, language: null };
    },

    async set(user, changes) {
      await db
        .insertInto('preferences')
        .values({ workspace, user_id: user, ...changes })
        .onConflict((conflict) => conflict.columns(['workspace', 'user_id']).doUpdateSet(changes))
        .execute();
    },
  };
}
