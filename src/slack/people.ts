import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Locale, toLocale } from '../phrases/phrase.ts';
import type { Identity } from './identity.ts';
import { idsIn, toPlainText } from './input/markup.ts';
import type { Outbox } from './outbox/outbox.ts';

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

export interface People {
  /** The locale, if it is known without asking Slack. */
  knownLocale(user: string): Locale | undefined;
  knownName(user: string): string | undefined;
  /** English when Slack doesn't say in time: a summary is worth more than the language of its buttons. */
  locale(user: string): Promise<Locale>;
  names(users: string[]): Promise<Map<string, string | undefined>>;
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

interface Named {
  name?: string;
  real_name?: string;
  profile?: { display_name?: string; real_name?: string };
}

export const nameOf = (user: Named | undefined): string | undefined =>
  user?.profile?.display_name || user?.profile?.real_name || user?.real_name || user?.name;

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

  async function names(users: string[]): Promise<Map<string, string | undefined>> {
    const named = [...new Set(users)].map(async (user) => [user, (await profileOf(user))?.name] as const);
    return new Map(await Promise.all(named));
  }

  async function isOutsider(user: string, team: string | undefined): Promise<boolean> {
    if (team === identity.team) return false;
    const profile = await profileOf(user);
    if (identity.enterprise && profile?.enterprise === identity.enterprise) return false;
    return (team ?? profile?.team ?? identity.team) !== identity.team;
  }

  return {
    knownLocale: (user) => profiles.peek(user)?.locale,
    knownName: (user) => profiles.peek(user)?.name,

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
