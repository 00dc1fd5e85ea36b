import { Failure } from '../../failure.ts';
import type { Period } from '../../recap/period.ts';
import { inReadingOrder, type Post } from '../../recap/post.ts';
import type { Extracted } from '../../sources/extracted.ts';
import type { Omission } from '../../sources/source.ts';
import { type Job, type Subject, UNKNOWN_CHANNEL } from '../../store/job.ts';
import { mapInTurns } from '../../workers/turns.ts';
import { identify } from '../identity.ts';
import { contentOf } from '../input/content.ts';
import type { SlackMessage } from '../input/message.ts';
import { idsIn } from '../markup.ts';
import { isRefusal } from '../outbox/errors.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { NoRoom, sparing } from '../outbox/spare.ts';
import type { Slack } from '../slack.ts';
import { checkMember, explainRefusal, messagesIn } from './history.ts';
import { isTalk, toPassages } from './thread.ts';

interface ChannelReading {
  signal: AbortSignal;
  /** Whether other requests are waiting for this one to finish. If so, threads wait for nothing. */
  isInTheWay?: () => boolean;
  onMessages?: (count: number) => void;
  onThread?: (done: number, count: number) => void;
}

const MAX_MESSAGES = 10_000;
/** How long threads, and then names, may wait for room under Slack's rate limits. */
const PATIENCE_MS = 3 * 60_000;
const NAMES_PATIENCE_MS = 30_000;
const PARALLEL_THREADS = 4;
/** Older threads may have new replies. They are looked for both `ms` and `messages` back, among `most` at most. */
const LOOK_BACK = { ms: 30 * 24 * 60 * 60_000, messages: 1000, most: 5000 };
const SCOPES = ['channels:read', 'groups:read'];

const timeOf = (ts: string | undefined): number => Number(ts ?? 0) * 1000;
const tsOf = (time: number): string => (time / 1000).toFixed(6);

/**
 * The channel's name, if the asker is in it now and the bot is too. Anyone else gets the same failure whether the
 * channel is public, private or not there at all.
 */
export async function openChannel(
  { outbox }: Slack,
  channel: string,
  { user, ask }: Pick<Job, 'user' | 'ask'>,
  signal: AbortSignal,
): Promise<string> {
  try {
    if (channel === UNKNOWN_CHANNEL) throw new Failure('not_member');
    await checkMember(outbox, channel, user, signal);
  } catch (error) {
    const isHidden = error instanceof Failure || isRefusal(error, 'channel_not_found', 'not_in_channel');
    if (!isHidden && !isRefusal(error, 'missing_scope')) throw explainRefusal(error);
    // Which scope Slack asks for would tell what kind of channel it is. The app may have been reinstalled since it started.
    const { scopes } = await identify(outbox);
    const lacking = SCOPES.filter((scope) => !scopes.includes(scope));
    if (lacking.length > 0) throw new Failure('missing_scope', { scope: lacking.join(', ') });
    if (channel !== ask.channel) throw new Failure('channel_unavailable');
    if (!isHidden) throw explainRefusal(error);
    throw new Failure(error instanceof Failure ? 'channel_unavailable' : 'channel_not_joined');
  }
  const { channel: found } = await outbox.call('conversations.info', { channel }, { signal });
  if (found?.is_member === false) throw new Failure('channel_not_joined');
  return found?.name && !found.is_mpim ? `#${found.name}` : '';
}

/** The messages outside threads in a period, and the first message of each thread that may have replies in it. */
async function readHistory(
  outbox: Outbox,
  channel: string,
  { from, to }: Period,
  { signal, onMessages }: ChannelReading,
): Promise<{ messages: SlackMessage[]; roots: SlackMessage[] }> {
  const messages: SlackMessage[] = [];
  const roots: SlackMessage[] = [];
  let older = 0;
  for await (const message of messagesIn(outbox, { channel, latest: tsOf(to) }, signal)) {
    const at = timeOf(message.ts);
    if (timeOf(message.latest_reply) >= from) roots.push(message);
    if (at >= from) {
      messages.push(message);
      onMessages?.(messages.length);
    } else older++;
    const isFarEnough = older >= (at < from - LOOK_BACK.ms ? LOOK_BACK.messages : LOOK_BACK.most);
    if (isFarEnough || messages.length > MAX_MESSAGES) break;
  }
  return { messages, roots };
}

/** Reads threads in order until there is no more room. Returns their messages, and how many are unread. */
async function readThreads(
  outbox: Outbox,
  channel: string,
  roots: SlackMessage[],
  { from, to }: Period,
  { signal, onThread }: ChannelReading,
): Promise<{ replies: SlackMessage[]; unread: number }> {
  const replies: SlackMessage[] = [];
  const waiting = [...roots];
  let done = 0;
  async function readInTurn(): Promise<void> {
    for (let root = waiting.shift(); root && replies.length < MAX_MESSAGES; root = waiting.shift()) {
      const range = { channel, threadTs: root.ts, oldest: tsOf(from), latest: tsOf(to) };
      try {
        for await (const message of messagesIn(outbox, range, signal)) replies.push(message);
      } catch (error) {
        if (error instanceof NoRoom) return;
        if (!isRefusal(error, 'thread_not_found')) {
          waiting.length = 0;
          throw error;
        }
      }
      onThread?.(++done, roots.length);
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_THREADS }, readInTurn));
  return { replies, unread: roots.length - done };
}

async function toPosts(
  slack: Slack,
  channel: string,
  messages: SlackMessage[],
  reader: string,
  { signal, isInTheWay }: ChannelReading,
): Promise<Post[]> {
  const deadline = Date.now() + NAMES_PATIENCE_MS;
  const mayWait = (): boolean => Date.now() < deadline && !isInTheWay?.();
  const passages = await toPassages(slack, channel, messages, reader, { signal, mayWait });
  // What a person posts through an app has a `bot_id` too.
  const senders = [...new Set(messages.flatMap(({ bot_id, user }) => (bot_id && user ? user : [])))];
  const areBots = await Promise.all(senders.map((user) => slack.people.isBot(user).catch(() => true)));
  return messages.map((message, index) => {
    const { user, bot_id, ts, thread_ts, reactions = [] } = message;
    const { text } = contentOf(message);
    return {
      text: '',
      speaker: '',
      ...passages[index],
      author: user ?? bot_id ?? '',
      at: timeOf(ts),
      thread: thread_ts,
      mentions: idsIn(text, 'user'),
      isAnnouncement: /<!(?:channel|here|everyone)\b/.test(text),
      reactions: reactions.reduce((sum, { count }) => sum + count, 0),
      isByApp: Boolean(bot_id) && (!user || areBots[senders.indexOf(user)]),
    };
  });
}

/** A period's posts, oldest first, with the replies in threads of any age. Call `openChannel` first. */
export async function readChannel(
  slack: Slack,
  channel: string,
  period: Period,
  { user, ask }: Pick<Job, 'user' | 'ask'>,
  reading: ChannelReading,
): Promise<{ posts: Post[]; omitted: Omission[] }> {
  const { outbox, identity } = slack;
  const { isInTheWay } = reading;
  const { messages, roots } = await readHistory(
    sparing(outbox, () => true),
    channel,
    period,
    reading,
  );

  const concernsReader = (root: SlackMessage): number =>
    Number(root.user === user || root.text.includes(`<@${user}`) || (root.reply_users ?? []).includes(user));
  const threads = roots
    .filter(({ reply_users: repliers }) => repliers?.join() !== identity.user)
    .sort((a, b) => concernsReader(b) - concernsReader(a) || (b.reply_count ?? 0) - (a.reply_count ?? 0));
  const deadline = Date.now() + PATIENCE_MS;
  const spare = sparing(outbox, () => Date.now() < deadline && !isInTheWay?.());
  const { replies, unread } = await readThreads(spare, channel, threads, period, reading);

  // A thread's first message comes with its replies, and so does a reply that was also sent to the channel.
  const distinct = [...new Map([...messages, ...replies].map((message) => [message.ts, message])).values()];
  const areTalk = await mapInTurns(distinct, (message) => isTalk(message, identity, ask));
  const talk = distinct
    .filter(({ ts }, at) => timeOf(ts) < period.to && areTalk[at])
    .sort((a, b) => timeOf(a.ts) - timeOf(b.ts));
  const inPeriod = talk.filter(({ ts }) => timeOf(ts) >= period.from);
  const kept = inPeriod.slice(-MAX_MESSAGES);
  const revived = new Set(kept.map(({ thread_ts }) => thread_ts));
  const earlier = talk.filter(({ ts }) => timeOf(ts) < period.from && revived.has(ts));

  const posts = await toPosts(slack, channel, [...earlier, ...kept], user, reading);
  const names = kept.flatMap(({ files }) => files.flatMap(({ name }) => name ?? []));
  const omitted: (Omission | false)[] = [
    Math.max(messages.length, inPeriod.length) > MAX_MESSAGES && { what: 'earlier', limit: MAX_MESSAGES },
    unread > 0 && { what: 'threads', count: unread },
    names.length > 0 && { what: 'files', names },
  ];
  return {
    posts: posts.map((post, index) => ({ ...post, isEarlier: index < earlier.length })),
    omitted: omitted.filter((omission) => omission !== false),
  };
}

/** The messages behind a recap as one source, for a question about it. */
export async function rereadChannel(
  slack: Slack,
  { channel, period }: Extract<Subject, { kind: 'channel' }>,
  asker: Pick<Job, 'user' | 'ask'>,
  signal: AbortSignal,
): Promise<Extracted> {
  if (!channel || typeof period !== 'object') throw new Failure('no_card');
  const title = await openChannel(slack, channel, asker, signal);
  const { posts, omitted } = await readChannel(slack, channel, period, asker, { signal });
  const passages = inReadingOrder(posts).map(({ text, speaker, place }) => ({ text, speaker, place }));
  return { title, kind: 'conversation', passages, omitted };
}
