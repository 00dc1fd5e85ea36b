import type { Snapshot } from '../page/page.ts';
import { APP, botDm, channels } from '../workspace/directory.ts';
import type { Message } from '../workspace/message.ts';
import { directory, viewer } from './people.ts';

export const DM = botDm(viewer.id);

/** Where a message goes. */
export interface Destination {
  channel: string;
  thread?: string;
}

/** What the page shows. The address bar always says the same, so reloading and going back work. */
export interface Place extends Destination {
  /** The app's Home tab, in place of its messages. */
  home?: boolean;
  /** The `ts` of the message that a permalink led to. */
  linked?: string;
}

export interface Draft {
  text: string;
  files: File[];
}

interface State {
  snapshot: Snapshot;
  reachable: boolean;
  place: Place;
  /** The viewer asked for something after this `ts`, perhaps about the message that starts `thread`. */
  awaited?: { after: string; thread?: string };
  dmReadUntil: string;
}

export const state: State = {
  snapshot: { version: '', connected: false, origin: '', users: [], messages: [] },
  reachable: true,
  place: placeAt(new URL(location.href)),
  // A first visit opens the example's card.
  awaited: location.pathname === '/' ? { after: '' } : undefined,
  dmReadUntil: '',
};

const changes = new EventTarget();
const drafts = new Map<string, Draft>();
let threads = new Map<string | undefined, Message[]>();
let loadedAt: string | undefined;

export function onChange(listener: () => void): void {
  changes.addEventListener('change', listener);
}

function change(fields: Partial<State>): void {
  Object.assign(state, fields);
  if (state.place.channel === DM && !state.place.home) state.dmReadUntil = state.snapshot.version;
  changes.dispatchEvent(new Event('change'));
}

export function placeAt({ pathname, searchParams }: URL): Place {
  const [, channel, seconds, micros] = /^\/archives\/(\w+)(?:\/p(\d+)(\d{6}))?/.exec(pathname) ?? [];
  if (!channel || !directory.conversation(channel)?.members.includes(viewer.id))
    return { channel: channels.general };
  return {
    channel,
    thread: searchParams.get('thread_ts') ?? undefined,
    home: channel === DM && searchParams.get('tab') === 'home',
    linked: seconds && `${seconds}.${micros}`,
  };
}

function addressOf({ channel, thread, home, linked }: Place): string {
  const query = new URLSearchParams({
    as: viewer.name,
    ...(thread && { thread_ts: thread }),
    ...(home && { tab: 'home' }),
  });
  return `/archives/${channel}${linked ? `/p${linked.replace('.', '')}` : ''}?${query}`;
}

export function go(place: Place, awaited?: State['awaited']): void {
  if (addressOf(place) !== addressOf(state.place)) history.pushState(null, '', addressOf(place));
  change({ place, awaited });
}

addEventListener('popstate', () => change({ place: placeAt(new URL(location.href)), awaited: undefined }));

export function repliesTo(root: Message): Message[] {
  return threads.get(root.ts) ?? [];
}

export function findMessage(ts: string | undefined): Message | undefined {
  return state.snapshot.messages.find((message) => message.ts === ts);
}

/** The first message of the open thread. A permalink opens the thread that its message is in, or starts. */
export function openThread(): Message | undefined {
  const linked = findMessage(state.place.linked);
  const root = findMessage(state.place.thread ?? linked?.thread_ts);
  return root ?? (linked && repliesTo(linked).length > 0 ? linked : undefined);
}

export function draftFor({ channel, thread }: Destination): Draft {
  const key = thread ?? channel;
  const draft = drafts.get(key) ?? { text: '', files: [] };
  drafts.set(key, draft);
  return draft;
}

export const isEmpty = ({ text, files }: Draft): boolean => !text.trim() && files.length === 0;

export function awaitAnswer(thread?: string): void {
  state.awaited = { after: state.snapshot.version, thread };
}

export function receive(snapshot?: Snapshot): void {
  if (!snapshot) {
    change({ reachable: false });
    return;
  }
  const since = loadedAt ?? snapshot.version;
  loadedAt = since;
  // As in Slack, ephemeral messages don't outlive a reload.
  const messages = snapshot.messages.filter(({ visibleTo, ts }) => !visibleTo || ts > since);
  directory.users = snapshot.users;
  threads = new Map();
  for (const message of messages.filter(({ thread_ts }) => thread_ts))
    threads.set(message.thread_ts, [...(threads.get(message.thread_ts) ?? []), message]);
  change({ snapshot: { ...snapshot, messages }, reachable: true, dmReadUntil: state.dmReadUntil || since });
  followAnswer();
}

/** Shows the answer to the viewer's own request, unless they have begun to write something else. */
function followAnswer(): void {
  const { awaited, place, snapshot } = state;
  const answer = awaited && snapshot.messages.findLast((message) => answers(message, awaited));
  if (!answer) return;
  const { channel } = place;
  const writing =
    document.activeElement?.matches('aside textarea') ||
    [{ channel }, { channel, thread: openThread()?.ts }].some((each) => !isEmpty(draftFor(each)));
  // A message in the DM may yet get its card as a reply, so the wait goes on.
  if (writing) state.awaited = undefined;
  else go({ channel: answer.channel, thread: answer.thread_ts }, answer.thread_ts ? undefined : awaited);
}

function answers(message: Message, { after, thread }: NonNullable<State['awaited']>): boolean {
  if (message.user !== APP.userId || message.ts <= after) return false;
  if (message.channel === DM) return after !== '';
  const root = findMessage(message.thread_ts);
  if (!root || root.channel !== state.place.channel) return false;
  // The app starts the thread for a command itself, and names the asker there.
  const asked = root.user === APP.userId ? JSON.stringify(root).includes(viewer.id) : root.user === viewer.id;
  return root.ts === thread || (root.ts > after && asked);
}
