import { isRefusal } from '../outbox/errors.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { NoRoom } from '../outbox/spare.ts';
import { nameOf, type People } from '../people.ts';

/** As many as a thread has. */
const FEW = 10;
const MOST_PAGES = 5;

/**
 * The names of a channel's worth of people. Asking for each would use up the limit on `users.info` that every other
 * request needs, so they come from the directory, and only the rest one by one, through a `sparing` outbox.
 */
export async function namesInBulk(
  spare: Outbox,
  people: People,
  users: string[],
  signal: AbortSignal,
): Promise<Map<string, string | undefined>> {
  const names = new Map(users.map((user) => [user, people.knownName(user)]));
  const unknown = (): string[] => [...names.keys()].filter((user) => !names.get(user));
  if (unknown().length <= FEW) return new Map([...names, ...(await people.names(unknown()))]);
  try {
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_PAGES && unknown().length > FEW; pages++) {
      const page = await spare.call('users.list', { cursor, limit: 1000 }, { signal });
      for (const member of page.members ?? [])
        if (member.id && names.has(member.id)) names.set(member.id, nameOf(member));
      cursor = page.response_metadata?.next_cursor;
      if (!cursor) break;
    }
    for (const user of unknown()) {
      const found = await spare.call('users.info', { user }, { signal }).catch((error) => {
        if (!isRefusal(error, 'user_not_found', 'user_not_visible')) throw error;
      });
      names.set(user, nameOf(found?.user));
    }
  } catch (error) {
    if (!(error instanceof NoRoom)) throw error;
  }
  return names;
}
