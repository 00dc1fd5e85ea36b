import type { Shown, Snapshot } from '../page/snapshot.ts';
import { APP, botDm, channels } from '../workspace/directory.ts';
import { viewer } from './viewer.ts';

export const DM = botDm(viewer.id);

interface Place {
  channel: string;
  /** The app's Home tab, in place of its messages. */
  home?: boolean;
  thread?: string;
}

interface State {
  snapshot: Snapshot;
  reachable: boolean;
  place: Place;
  /** While set, the app's first threaded reply after this `ts` opens its thread. */
  awaitedAfter?: string;
  dmReadUntil: string;
}

const permalink = /^\/archives\/(\w+)\/p(\d+)(\d{6})$/.exec(location.pathname);
const linkedThread = new URLSearchParams(location.search).get('thread_ts') ?? permalink?.slice(2).join('.');

export const state: State = {
  snapshot: { version: '', connected: false, messages: [] },
  reachable: true,
  place: { channel: permalink?.[1] === DM ? DM : channels.general, thread: linkedThread },
  awaitedAfter: permalink ? undefined : '',
  dmReadUntil: '',
};

const changes = new EventTarget();
let loadedAt: string | undefined;

export function onChange(listener: () => void): void {
  changes.addEventListener('change', listener);
}

function change(fields: Partial<State>): void {
  Object.assign(state, fields);
  if (state.place.channel === DM && !state.place.home) state.dmReadUntil = state.snapshot.version;
  changes.dispatchEvent(new Event('change'));
}

export function go(place: Place): void {
  change({ place, awaitedAfter: undefined });
}

export function awaitAnswer(): void {
  state.awaitedAfter = state.snapshot.version;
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
  const answer = messages.findLast(isAwaited);
  change({
    snapshot: { ...snapshot, messages },
    reachable: true,
    dmReadUntil: state.dmReadUntil || since,
    ...(answer && { place: { channel: answer.channel, thread: answer.thread_ts }, awaitedAfter: undefined }),
  });
}

function isAwaited({ user, channel, ts, thread_ts }: Shown): boolean {
  const { awaitedAfter, place } = state;
  return (
    awaitedAfter !== undefined &&
    ts > awaitedAfter &&
    user === APP.userId &&
    channel === place.channel &&
    !!thread_ts
  );
}

export function repliesTo(root: Shown): Shown[] {
  return state.snapshot.messages.filter(({ thread_ts }) => thread_ts === root.ts);
}
