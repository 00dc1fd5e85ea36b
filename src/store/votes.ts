import { STEP_COUNT } from '../density/chain.ts';
import type { Database } from './tables.ts';

export interface Votes {
  /** A person has one vote per chain; a later one replaces it. */
  cast(chainId: string, user: string, step: number): Promise<void>;
  /** How many votes each step has, from step 1. */
  tally(): Promise<number[]>;
}

/** The steps voted for, one list per chain, in one workspace or in all. */
export async function ballots(db: Database, workspace?: string): Promise<number[][]> {
  const everywhere = db.selectFrom('votes').select(['workspace', 'chain_id', 'step']);
  const rows = await (workspace ? everywhere.where('workspace', '=', workspace) : everywhere).execute();
  const byChain = new Map<string, number[]>();
  for (const row of rows) {
    const key = `${row.workspace} ${row.chain_id}`;
    byChain.set(key, [...(byChain.get(key) ?? []), row.step]);
  }
  return [...byChain.values()];
}

export function createVotes(db: Database, workspace: string): Votes {
  return {
    async cast(chainId, user, step) {
      await db
        .insertInto('votes')
        .values({ workspace, chain_id: chainId, user_id: user, step })
        .onConflict((conflict) =>
          conflict.columns(['workspace', 'chain_id', 'user_id']).doUpdateSet({ step }),
        )
        .execute();
    },
    async tally() {
      const rows = await db
        .selectFrom('votes')
        .select(({ fn }) => ['step', fn.countAll().as('count')])
        .where('workspace', '=', workspace)
        .groupBy('step')
        .execute();
      return Array.from({ length: STEP_COUNT }, (_, at) =>
        Number(rows.find(({ step }) => step === at + 1)?.count ?? 0),
      );
    },
  };
}

/** Deletes the votes for those of the chains that no summary holds any longer. */
export async function deleteOrphanedVotes(
  db: Database,
  chains: { workspace: string; chain_id: string }[],
): Promise<void> {
  for (const chain of chains) {
    const holders = db
      .selectFrom('summaries')
      .select('job_id')
      .where((eb) => eb.and(chain));
    await db
      .deleteFrom('votes')
      .where(({ and, not, exists }) => and([and(chain), not(exists(holders))]))
      .execute();
  }
}
