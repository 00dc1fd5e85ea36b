import type { Config } from '../../config.ts';
import { Failure } from '../../failure.ts';
import type { Job } from '../../store/job.ts';
import type { Jobs } from '../../store/jobs.ts';
import type { People } from '../people.ts';

const HOUR_MS = 60 * 60_000;

/** A job that has taken this many processes down with it is not run again. */
const MAX_ATTEMPTS = 8;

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
