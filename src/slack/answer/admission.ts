import { chooseWriter } from '../../check/choose-writer.ts';
import type { Config } from '../../config.ts';
import { Failure } from '../../failure.ts';
import { createBudget, dayOf } from '../../model/budget.ts';
import type { FailureCode } from '../../phrases/failures.ts';
import type { Job } from '../../store/job.ts';
import type { Jobs } from '../../store/jobs.ts';
import type { Account } from '../../store/spending.ts';
import type { Bot } from '../bot.ts';
import type { People } from '../people.ts';

const HOUR_MS = 60 * 60_000;

/** A job that has taken this many processes down with it is not run again. */
const MAX_ATTEMPTS = 8;

/** Failures that are found only by doing much of the work. A dead link or an unsupported file costs next to nothing. */
const COSTLY_FAILURES: FailureCode[] = [
  'too_slow',
  'too_heavy',
  'too_long',
  'too_many_elements',
  'too_many_lines',
  'thread_too_long',
  'model_source_too_long',
  'scanned_pdf',
  'picture_unclear',
  'picture_without_text',
];

/** Whether a failure counts towards the hourly limit even though the model wrote nothing. */
export const isCostly = (code: FailureCode): boolean => COSTLY_FAILURES.includes(code);

/** Throws when the asker may not have an answer now. */
export async function admit(
  job: Job,
  { allowExternal, userLimit: limit }: Config,
  people: People,
  jobs: Jobs,
): Promise<void> {
  const { user, ask, askedAt, attempts, counted } = job;
  if (attempts > MAX_ATTEMPTS) throw new Failure('internal');

  // Commands and shortcuts are offered only inside the organization.
  const isOpenToAll = ask.via !== 'command' && ask.via !== 'shortcut';
  if (isOpenToAll && !allowExternal && (await people.isOutsider(user, ask.userTeam)))
    throw new Failure('outsider');

  const blocking = counted && limit > 0 && (await jobs.askedBefore(job, askedAt - HOUR_MS))[limit - 1];
  if (blocking) {
    const minutes = Math.max(1, Math.ceil((blocking + HOUR_MS - Date.now()) / 60_000));
    throw new Failure('user_limit', { limit, minutes });
  }
}

/** A watched channel pays for its own cards, so that posting there uses up nobody's share. DMs count as one channel. */
export function accountOf({ user, ask: { via, channel } }: Job): Account {
  return {
    day: dayOf(Date.now()),
    user: via === 'watch' ? channel : user,
    channel: channel.startsWith('D') ? 'DM' : channel,
  };
}

/** The bot, with a model that books every call to this job and makes none that it can't afford. */
export async function withinBudget(bot: Bot, job: Job): Promise<Bot> {
  const budget = createBudget(bot.config, bot.store.spending.ledger(job.id, accountOf(job)));
  const model = bot.model?.within(budget);
  return { ...bot, model, writer: await chooseWriter(model) };
}
