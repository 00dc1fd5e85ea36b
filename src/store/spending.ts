import type { Ledger } from '../model/budget.ts';
import type { Database } from './tables.ts';

/** Who a job's tokens are booked to, and on which day. */
export interface Account {
  day: string;
  user: string;
  channel: string;
}

export interface UsageRow {
  /** A day, a person's id or a channel's. */
  name: string;
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

export type Usage = Record<'days' | 'people' | 'channels', UsageRow[]>;

export interface Spending {
  ledger(jobId: string, account: Account): Ledger;
  countRequest(account: Account): Promise<void>;
  since(day: string): Promise<Usage>;
}

/** Totals from a day on, in one workspace or in all. Days come newest first, and the rest by their tokens. */
export async function usageSince(db: Database, day: string, workspace?: string): Promise<Usage> {
  async function by(column: 'day' | 'user_id' | 'channel'): Promise<UsageRow[]> {
    const rows = await db
      .selectFrom('spending')
      .select(({ fn }) => [
        `${column} as name`,
        fn.sum<number>('requests').as('requests'),
        fn.sum<number>('input_tokens').as('inputTokens'),
        fn.sum<number>('output_tokens').as('outputTokens'),
      ])
      .where('day', '>=', day)
      .where((eb) => eb.and({ workspace }))
      .groupBy(column)
      .orderBy(column, 'desc')
      .execute();
    const tokens = (row: UsageRow): number => row.inputTokens + row.outputTokens;
    return column === 'day' ? rows : rows.sort((a, b) => tokens(b) - tokens(a));
  }
  return { days: await by('day'), people: await by('user_id'), channels: await by('channel') };
}

export function createSpending(db: Database, workspace: string): Spending {
  async function add(
    { day, user, channel }: Account,
    requests: number,
    input_tokens: number,
    output_tokens: number,
  ): Promise<void> {
    await db
      .insertInto('spending')
      .values({ workspace, day, user_id: user, channel, requests, input_tokens, output_tokens })
      .onConflict((conflict) =>
        conflict.columns(['workspace', 'day', 'user_id', 'channel']).doUpdateSet((eb) => ({
          requests: eb('spending.requests', '+', requests),
          input_tokens: eb('spending.input_tokens', '+', input_tokens),
          output_tokens: eb('spending.output_tokens', '+', output_tokens),
        })),
      )
      .execute();
  }

  async function spentOn(day: string, user?: string): Promise<number> {
    const { tokens } = await db
      .selectFrom('spending')
      .select((eb) => eb.fn.sum<number | null>(eb('input_tokens', '+', eb.ref('output_tokens'))).as('tokens'))
      .where((eb) => eb.and({ workspace, day, user_id: user }))
      .executeTakeFirstOrThrow();
    return tokens ?? 0;
  }

  return {
    ledger:
      (jobId, account) =>
      async ({ inputTokens, outputTokens }) => {
        await add(account, 0, inputTokens, outputTokens);
        const job = await db
          .updateTable('requests')
          .set((eb) => ({ tokens: eb('tokens', '+', inputTokens + outputTokens) }))
          .where((eb) => eb.and({ workspace, id: jobId }))
          .returning('tokens')
          .executeTakeFirst();
        const { day, user } = account;
        return { request: job?.tokens ?? 0, person: await spentOn(day, user), workspace: await spentOn(day) };
      },
    countRequest: (account) => add(account, 1, 0, 0),
    since: (day) => usageSince(db, day, workspace),
  };
}
