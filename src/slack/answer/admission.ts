import { Failure } from '../../failure.ts';
import type { Request } from '../../store/request.ts';
import type { Bot } from '../bot.ts';

const HOUR_MS = 60 * 60_000;

/** A request that has taken this many processes down with it is not run again. */
const MAX_ATTEMPTS = 8;

/** Throws when the requester may not have a summary now. */
export async function admit({ config, people, store }: Bot, request: Request): Promise<void> {
  const { user, ask, askedAt, attempts } = request;
  if (attempts > MAX_ATTEMPTS) throw new Failure('internal');

  // Commands and shortcuts are offered only inside the organization.
  if (ask.via === 'message' && !config.allowExternal && (await people.isOutsider(user, ask.userTeam))) {
    throw new Failure('outsider');
  }

  const limit = config.userLimit;
  const blocking = limit > 0 && (await store.requests.askedBefore(request, askedAt - HOUR_MS))[limit - 1];
  if (blocking) {
    throw new Failure('user_limit', {
      limit,
      minutes: Math.max(1, Math.ceil((blocking + HOUR_MS - Date.now()) / 60_000)),
    });
  }
}
