export const TEAM = { id: 'T0SANDBOX', name: 'Sandbox', domain: 'sandbox' } as const;
export const APP = { id: 'A0COD', botId: 'B0COD', userId: 'U0COD', name: 'cod', command: '/cod' } as const;

export interface User {
  id: string;
  name: string;
  locale: string;
  tz: string;
  team: string;
  botId?: string;
  guest?: boolean;
  admin?: boolean;
}

export interface Conversation {
  id: string;
  name: string;
  type: 'channel' | 'group' | 'im' | 'mpim';
  members: string[];
}

const member = (name: string, rest: Partial<User> = {}): User => ({
  id: `U0${name.toUpperCase()}`,
  name,
  locale: 'en-US',
  tz: 'America/New_York',
  team: TEAM.id,
  ...rest,
});

export const people = {
  maya: member('Maya'),
  theo: member('Theo', { tz: 'Europe/London' }),
  priya: member('Priya', { tz: 'Asia/Kolkata' }),
  yuki: member('Yuki', { locale: 'ja-JP', tz: 'Asia/Tokyo' }),
  /** A guest, and only in #launch. */
  gil: member('Gil', { guest: true }),
  /** From another organization, and only in the shared channel. */
  omar: member('Omar', { team: 'T0PARTNER' }),
  /** Another app's bot. */
  deploybot: member('Deploybot', { botId: 'B0DEPLOY' }),
};

export const slackbot = member('Slackbot', { id: 'USLACKBOT' });
const users = [...Object.values(people), member(APP.name, { botId: APP.botId }), slackbot];

export const channels = {
  general: 'C0GENERAL',
  launch: 'C0LAUNCH',
  publicWithoutBot: 'C0RANDOM',
  privateWithBot: 'C0PLANNING',
  privateWithoutBot: 'C0LEADS',
  /** Maya, Priya and the bot. */
  privateForSome: 'C0HIRING',
  shared: 'C0PARTNERS',
  /** Between Maya and Theo. */
  peopleDm: 'D0MAYATHEO',
  groupDmWithBot: 'C0GROUPDM',
} as const;

export function botDm(userId: string): string {
  return `D${userId.slice(1)}`;
}

function dmWithBot({ id }: User): Conversation {
  return { id: botDm(id), name: 'directmessage', type: 'im', members: [id, APP.userId] };
}

const { maya, theo, priya, yuki, gil, omar, deploybot } = people;
const staff = [maya, theo, priya, yuki, deploybot].map(({ id }) => id);

/** The conversations that every sandbox starts with. */
export const conversations: Conversation[] = [
  { id: channels.general, name: 'general', type: 'channel', members: [...staff, APP.userId] },
  { id: channels.launch, name: 'launch', type: 'channel', members: [...staff, gil.id, APP.userId] },
  { id: channels.publicWithoutBot, name: 'random', type: 'channel', members: staff },
  { id: channels.privateWithBot, name: 'planning', type: 'group', members: [...staff, APP.userId] },
  { id: channels.privateWithoutBot, name: 'leads', type: 'group', members: staff },
  { id: channels.privateForSome, name: 'hiring', type: 'group', members: [maya.id, priya.id, APP.userId] },
  { id: channels.shared, name: 'partners', type: 'channel', members: [...staff, omar.id, APP.userId] },
  { id: channels.peopleDm, name: 'directmessage', type: 'im', members: [maya.id, theo.id] },
  { id: channels.groupDmWithBot, name: 'mpdm-team', type: 'mpim', members: [...staff, APP.userId] },
  ...Object.values(people).map(dmWithBot),
];

/** What follows `@` in a mention. */
export function handleOf(name: string): string {
  return name.toLowerCase().replaceAll(' ', '');
}

/** One sandbox's people and conversations. */
export class Directory {
  users = structuredClone(users);
  readonly conversations = structuredClone(conversations);

  user(id: string | undefined): User | undefined {
    return this.users.find((user) => user.id === id);
  }

  conversation(id: string | undefined): Conversation | undefined {
    return this.conversations.find((conversation) => conversation.id === id);
  }

  named(name: string): User | undefined {
    const handle = handleOf(name);
    return this.users.find((user) => handleOf(user.name) === handle);
  }

  /** The person of this name. A new one is in no channel. */
  ensurePerson(name: string): User {
    const known = this.named(name);
    if (known) return known;
    const user = member(name, { id: `U1${String(this.users.length).padStart(7, '0')}` });
    this.users.push(user);
    this.conversations.push(dmWithBot(user));
    return user;
  }

  setMembership(channel: string, user: string, isMember: boolean): void {
    const conversation = this.conversation(channel);
    if (!conversation) throw new Error(`There is no conversation ${channel}.`);
    if (conversation.members.includes(user) === isMember) return;
    conversation.members = isMember
      ? [...conversation.members, user]
      : conversation.members.filter((id) => id !== user);
  }
}

/** What the names of scopes and events call each type of conversation, as in `groups:read` and `message.groups`. */
export const TYPE_NAMES = { channel: 'channels', group: 'groups', im: 'im', mpim: 'mpim' } as const;
