import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Locale, toLocale } from '../phrases/phrase.ts';
import type { Identity } from './identity.ts';
import { idsIn, toPlainText } from './markup.ts';
import { isRefusal } from './outbox/errors.ts';
import type { Outbox } from './outbox/outbox.ts';
import { NoRoom, sparing } from './outbox/spare.ts';

interface Profile {
  name?: string;
  locale: Locale;
  timeZone?: string;
  isBot: boolean;
  isGuest: boolean;
  isAdmin: boolean;
  team?: string;
  enterprise?: string;
}

type Names = Map<string, string | undefined>;

export interface Patience {
  signal?: AbortSignal;
  /** Whether to go on waiting for room under Slack's limits. */
  mayWait?: () => boolean;
}

export interface People {
  /** The locale, if it is known without asking Slack. */
  knownLocale(user: string): Locale | undefined;
  /** English when Slack doesn't say in time: a summary is worth more than the language of its buttons. */
  locale(user: string): Promise<Locale>;
  /** However many there are, looking them up leaves room for other requests. Any not found in time are left without. */
  names(users: string[], patience?: Patience): Promise<Names>;
  /** Markup as plain text, with people's names for their ids. */
  withNames(markup: string): Promise<string>;
  timeZone(user: string, otherwise?: string): Promise<string>;
  /** Throws when Slack doesn't say. */
  isBot(user: string): Promise<boolean>;
  /** Of this workspace. False when Slack doesn't say. */
  isAdmin(user: string): Promise<boolean>;
  /** Neither a guest nor an outsider. False when Slack doesn't say. */
  isFullMember(user: string): Promise<boolean>;
  /** Whether someone is from another organization. `team` is the one that their message came with. */
  isOutsider(user: string, team: string | undefined): Promise<boolean>;
}

const LOCALE_WAIT_MS = 2000;
const NAMES_WAIT_MS = 15_000;
/** As many people as an ordinary thread has. */
const FEW = 10;
const MOST_PAGES = 5;

interface Named {
  name?: string;
  real_name?: string;
  profile?: { display_name?: string; real_name?: string };
}

const nameOf = (user: Named | undefined): string | undefined =>
  user?.profile?.display_name || user?.profile?.real_name || user?.real_name || user?.name;

const unknownIn = (names: Names): string[] => [...names.keys()].filter((user) => !names.get(user));

/**
 * Fills in a crowd's names. Asking for each would use up the limit on `users.info` that every other request needs, so
 * they come from the directory, and only the rest one by one, in the room that others leave.
 */
async function fillInBulk(outbox: Outbox, names: Names, { signal, mayWait }: Patience): Promise<void> {
  const deadline = Date.now() + NAMES_WAIT_MS;
  const spare = sparing(outbox, mayWait ?? (() => Date.now() < deadline));
  try {
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_PAGES && unknownIn(names).length > FEW; pages++) {
      const page = await spare.call('users.list', { cursor, limit: 1000 }, { signal });
      for (const member of page.members ?? [])
        if (member.id && names.has(member.id)) names.set(member.id, nameOf(member));
      cursor = page.response_metadata?.next_cursor;
      if (!cursor) break;
    }
    for (const user of unknownIn(names)) {
      const found = await spare.call('users.info', { user }, { signal }).catch((error) => {
        if (!isRefusal(error, 'user_not_found', 'user_not_visible')) throw error;
      });
      names.set(user, nameOf(found?.user));
    }
  } catch (error) {
    if (!(error instanceof NoRoom)) throw error;
  }
}

export function createPeople(outbox: Outbox, identity: Identity): People {
  const profiles = new LRUCache<string, Profile>({
    max: 10_000,
    ttl: 10 * 60_000,
    allowStale: true,
    noDeleteOnStaleGet: true,
    noDeleteOnFetchRejection: true,
    async fetchMethod(id) {
      const { user } = await outbox.call('users.info', { user: id, include_locale: true });
      return {
        name: nameOf(user),
        locale: toLocale(user?.locale),
        timeZone: user?.tz,
        isBot: user?.is_bot ?? false,
        isGuest: Boolean(user?.is_restricted || user?.is_ultra_restricted),
        isAdmin: Boolean(user?.is_admin || user?.is_owner),
        team: user?.team_id,
        enterprise: user?.enterprise_user?.enterprise_id,
      };
    },
  });
  const profileOf = (user: string): Promise<Profile | undefined> =>
    profiles.fetch(user).catch(() => undefined);

  async function names(users: string[], patience: Patience = {}): Promise<Names> {
    const found: Names = new Map(users.map((user) => [user, profiles.peek(user)?.name]));
    // Asking for a known name refreshes it, which a crowd has to do without.
    const asked = found.size <= FEW ? [...found.keys()] : unknownIn(found);
    if (asked.length > FEW) await fillInBulk(outbox, found, patience);
    else await Promise.all(asked.map(async (user) => found.set(user, (await profileOf(user))?.name)));
    return found;
  }

  async function isOutsider(user: string, team: string | undefined): Promise<boolean> {
    if (team === identity.team) return false;
    const profile = await profileOf(user);
    if (identity.enterprise && profile?.enterprise === identity.enterprise) return false;
    return (team ?? profile?.team ?? identity.team) !== identity.team;
  }

  return {
    knownLocale: (user) => profiles.peek(user)?.locale,

    async locale(user) {
      const profile = await Promise.race([profileOf(user), sleep(LOCALE_WAIT_MS, undefined, { ref: false })]);
      return profile?.locale ?? 'en';
    },

    names,
    withNames: async (markup) => toPlainText(markup, await names(idsIn(markup, 'user'))),
    timeZone: async (user, otherwise = 'UTC') => (await profileOf(user))?.timeZone ?? otherwise,
    isBot: async (user) => (await profiles.fetch(user))?.isBot ?? true,

    isOutsider,
    isAdmin: async (user) =>
      Boolean((await profileOf(user))?.isAdmin) && !(await isOutsider(user, undefined)),

    async isFullMember(user) {
      const profile = await profileOf(user);
      return profile !== undefined && !profile.isGuest && !(await isOutsider(user, undefined));
    },
  };
}
