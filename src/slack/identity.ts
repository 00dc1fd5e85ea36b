import { z } from 'zod';
import { Failure } from '../failure.ts';
import { Refused } from './outbox/errors.ts';
import type { Outbox } from './outbox/outbox.ts';

/** Who the bot token belongs to. */
export interface Identity {
  team: string;
  teamName: string;
  enterprise?: string;
  user: string;
  bot: string;
  url: string;
  scopes: string[];
}

const schema = z.object({
  team_id: z.string(),
  team: z.string().default(''),
  enterprise_id: z.string().nullish(),
  user_id: z.string(),
  bot_id: z.string(),
  url: z.string().default(''),
  response_metadata: z.object({ scopes: z.array(z.string()).default([]) }),
});

/** Words a failed call that was made to try a token. */
export function tokenFailure(name: string, cause: unknown): Failure {
  return cause instanceof Refused
    ? new Failure('slack_refused', { name, reason: cause.code })
    : new Failure('slack_unreachable', {}, { cause });
}

export async function identify(outbox: Outbox): Promise<Identity> {
  const reply = await outbox.call('auth.test', {}).catch((cause) => {
    throw tokenFailure('SLACK_BOT_TOKEN', cause);
  });
  const { data } = schema.safeParse(reply);
  if (!data) throw tokenFailure('SLACK_BOT_TOKEN', new Refused('not a bot token'));
  return {
    team: data.team_id,
    teamName: data.team,
    enterprise: data.enterprise_id ?? undefined,
    user: data.user_id,
    bot: data.bot_id,
    url: data.url,
    scopes: data.response_metadata.scopes,
  };
}
