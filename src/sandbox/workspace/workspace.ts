import { Directory, TEAM } from './directory.ts';
import type { Files } from './files.ts';
import type { Installation } from './installation.ts';
import type { Draft, HomeView, Message } from './message.ts';

/** The state of one running sandbox, which its parts share. */
export interface Team {
  origin: string;
  workspace: Workspace;
  files: Files;
  installation: Installation;
}

/** `at` is `performance.now()` at the moment the change became visible. */
export type Change = { at: number } & (
  | { kind: 'posted' | 'deleted'; message: Message }
  | { kind: 'updated'; message: Message; previous: Message }
  | { kind: 'home'; user: string; view: HomeView }
);

/** Everything that people can see, and word of each change to it. */
export class Workspace {
  readonly directory = new Directory();
  /** By conversation, by thread, or by the person who sees them; then by `ts`. */
  readonly #lists = new Map<string, Map<string, Message>>();
  readonly #messages = new Map<string, Message>();
  readonly #homes = new Map<string, HomeView>();
  readonly #listeners = new Set<(change: Change) => void>();
  #lastMicros = 0;

  constructor(readonly now: () => number) {}

  nextTs(): string {
    this.#lastMicros = Math.max(this.#lastMicros + 1, Math.floor(this.now()) * 1000);
    return tsOf(this.#lastMicros);
  }

  post(draft: Draft): Message {
    const message = this.#create(draft, this.nextTs());
    this.#emit({ kind: 'posted', message, at: performance.now() });
    return message;
  }

  /** Adds a message at a past time, in milliseconds, and tells no listener. */
  backdate(draft: Draft, at: number): Message {
    if (!(at <= this.now())) throw new RangeError(`${at} is not a time in the past.`);
    let micros = Math.floor(at) * 1000;
    while (this.#messages.has(tsOf(micros))) micros++;
    this.#lastMicros = Math.max(this.#lastMicros, micros);
    return this.#create(draft, tsOf(micros));
  }

  update(previous: Message, fields: Partial<Draft>): Message {
    const message = this.#put({ ...previous, ...fields });
    this.#emit({ kind: 'updated', message, previous, at: performance.now() });
    return message;
  }

  /** Adds or takes back a person's reaction. That is no edit, so no listener hears of it. */
  setReaction(message: Message, name: string, user: string, isOn: boolean): void {
    const byName = new Map(message.reactions?.map((each) => [each.name, each.users]));
    const others = (byName.get(name) ?? []).filter((id) => id !== user);
    const reactions = [...byName.set(name, isOn ? [...others, user] : others)]
      .map(([name, users]) => ({ name, users, count: users.length }))
      .filter(({ count }) => count > 0);
    this.#put({ ...message, reactions: reactions.length > 0 ? reactions : undefined });
  }

  /** A message with replies leaves a tombstone, which goes with the last of them. */
  remove(message: Message): void {
    const { type, channel, ts, team, thread_ts } = message;
    if (this.replies(message).length > 0) {
      const text = 'This message was deleted.';
      this.#put({ type, channel, ts, team, text, user: 'USLACKBOT', subtype: 'tombstone' });
    } else {
      this.#messages.delete(ts);
      for (const key of listsOf(message)) this.#lists.get(key)?.delete(ts);
    }
    this.#emit({ kind: 'deleted', message, at: performance.now() });
    const root = this.find(channel, thread_ts);
    if (root?.subtype === 'tombstone' && this.replies(root).length === 0) this.remove(root);
  }

  /** Finds an ephemeral message only for the `viewer` who sees it. */
  find(channel: string, ts: string | undefined, viewer?: string): Message | undefined {
    const message = this.#messages.get(ts ?? '');
    return message?.channel === channel && (message.visibleTo ?? viewer) === viewer ? message : undefined;
  }

  /** Every message, replies and ephemeral ones included, oldest first. */
  all(): Message[] {
    return oldestFirst(this.#messages.values());
  }

  history(channel: string): Message[] {
    return this.#list(channel);
  }

  replies(root: Pick<Message, 'channel' | 'ts'>): Message[] {
    return this.#list(`${root.channel}/${root.ts}`);
  }

  ephemerals(user: string): Message[] {
    return this.#list(user);
  }

  home(user: string): HomeView | undefined {
    return this.#homes.get(user);
  }

  publish(user: string, view: HomeView): void {
    this.#homes.set(user, view);
    this.#emit({ kind: 'home', user, view, at: performance.now() });
  }

  /** Returns a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #list(key: string): Message[] {
    return oldestFirst(this.#lists.get(key)?.values() ?? []);
  }

  #create(draft: Draft, ts: string): Message {
    const team = this.directory.user(draft.user)?.team ?? TEAM.id;
    return this.#put({ type: 'message', ...draft, team, ts });
  }

  #put(message: Message): Message {
    for (const key of listsOf(message))
      this.#lists.set(key, (this.#lists.get(key) ?? new Map()).set(message.ts, message));
    this.#messages.set(message.ts, message);
    return message;
  }

  #emit(change: Change): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}

function listsOf({ visibleTo, channel, thread_ts, subtype }: Message): string[] {
  if (visibleTo) return [visibleTo];
  if (!thread_ts) return [channel];
  return [`${channel}/${thread_ts}`, ...(subtype === 'thread_broadcast' ? [channel] : [])];
}

function tsOf(micros: number): string {
  return String(micros).replace(/\d{6}$/, '.$&');
}

function oldestFirst(messages: Iterable<Message>): Message[] {
  return [...messages].sort((a, b) => Number(a.ts) - Number(b.ts));
}
