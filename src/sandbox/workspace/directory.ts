export const TEAM = { id: 'T0SANDBOX', name: 'Sandbox', domain: 'sandbox' } as const;
export const APP = { id: 'A0COD', botId: 'B0COD', userId: 'U0COD', name: 'cod', command: '/cod' } as const;

export interface User {
  id: string;
  name: string;
  locale: string;
  team: string;
  botId?: string;
}

const member = (name: string, rest: Partial<User> = {}): User => ({
  id: `U0${name.toUpperCase()}`,
  name,
  locale: 'en-US',
  team: TEAM.id,
  ...rest,
});

export const people = {
  maya: member('Maya'),
  theo: member('Theo'),
  priya: member('Priya'),
  yuki: member('Yuki', { locale: 'ja-JP' }),
  /** From another organization, and only in the shared channel. */
  omar: member('Omar', { team: 'T0PARTNER' }),
  /** Another app's bot. */
  deploybot: member('Deploybot', { botId: 'B0DEPLOY' }),
};
export type PersonName = keyof typeof people;

export const slackbot = member('Slackbot', { id: 'USLACKBOT' });
export const users: User[] = [...Object.values(people), member(APP.name, { botId: APP.botId }), slackbot];

export const channels = {
  general: 'C0GENERAL',
  publicWithoutBot: 'C0RANDOM',
  privateWithBot: 'C0PLANNING',
  privateWithoutBot: 'C0LEADS',
  shared: 'C0PARTNERS',
  /** Between Maya and Theo. */
  peopleDm: 'D0MAYATHEO',
  groupDmWithBot: 'C0GROUPDM',
} as const;

export interface Conversation {
  id: string;
  name: string;
  type: 'channel' | 'group' | 'im' | 'mpim';
  members: string[];
}

const colleagues = Object.values(people).filter((user) => user.team === TEAM.id);
const staff = colleagues.map((user) => user.id);

export function botDm(userId: string): string {
  return `D${userId.slice(1)}`;
}

export const conversations: Conversation[] = [
  { id: channels.general, name: 'general', type: 'channel', members: [...staff, APP.userId] },
  { id: channels.publicWithoutBot, name: 'random', type: 'channel', members: staff },
  { id: channels.privateWithBot, name: 'planning', type: 'group', members: [...staff, APP.userId] },
  { id: channels.privateWithoutBot, name: 'leads', type: 'group', members: staff },
  { id: channels.shared, name: 'partners', type: 'channel', members: [...staff, people.omar.id, APP.userId] },
  { id: channels.peopleDm, name: 'directmessage', type: 'im', members: [people.maya.id, people.theo.id] },
  { id: channels.groupDmWithBot, name: 'mpdm-team', type: 'mpim', members: [...staff, APP.userId] },
  ...Object.values(people).map(
    ({ id }): Conversation => ({
      id: botDm(id),
      name: 'directmessage',
      type: 'im',
      members: [id, APP.userId],
    }),
  ),
];

export function findUser(id: string | undefined): User | undefined {
  return users.find((user) => user.id === id);
}

export function findConversation(id: string | undefined): Conversation | undefined {
  return conversations.find((conversation) => conversation.id === id);
}

export const HISTORY_SCOPES = {
  channel: 'channels:history',
  group: 'groups:history',
  im: 'im:history',
  mpim: 'mpim:history',
} as const;
