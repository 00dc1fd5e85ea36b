import { Failure } from '../../failure.ts';
import type { Run } from '../../queue/run.ts';
import { type Subject, sourceChannelOf, threadAskedIn } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { markOf, type SlackMessage } from '../input/message.ts';
import { fileInLink, leadsIntoSlack, parsePermalink } from '../input/permalink.ts';
import { aboutMessage, fileSubject, givenIn, offersSomething } from '../input/subjects.ts';
import { enqueue } from '../jobs.ts';
import { isRefusal } from '../outbox/errors.ts';
import { checkSharedIn } from '../reading/file.ts';
import { checkMember, findMessage, messagesIn } from '../reading/history.ts';
import { type Readable, withoutCredentials } from '../reading/source.ts';
import { isTalk } from '../reading/thread.ts';
import { cardsFor, followUp, lastCardInDm } from './follow-up.ts';

type Parts = Pick<Bot, 'slack' | 'store' | 'dispatcher'>;

const MAX_CARDS = 3;
/** How far up “the file above” is looked for, in messages. */
const FILE_REACH = 100;

function nameOf(subject: Subject): string {
  if (subject.kind === 'link') return withoutCredentials(subject.url);
  return (subject.kind === 'file' && subject.name) || subject.kind;
}

/** Keeps the first subject for this job, and gives each of the next two a job of its own. */
async function splitIntoJobs(
  parts: Parts,
  { job, save }: Run,
  [first, ...others]: Subject[],
): Promise<Subject> {
  if (!first) throw new Failure('message_gone');
  if (others.length === 0) return first;
  const { id, kind, user, locale, ask, responseUrl } = job;
  // A job that has been split already, or that came from a split, gives out no more.
  const given = others.slice(0, ask.leftOut ? 0 : MAX_CARDS - 1);
  for (const [index, subject] of given.entries()) {
    const own = { ...ask, subjectName: nameOf(subject), leftOut: [] };
    await enqueue(parts, {
      key: `${id}/${index}`,
      kind,
      user,
      locale,
      ask: own,
      input: [subject],
      responseUrl,
    });
  }
  const leftOut = [...(ask.leftOut ?? []), ...others.slice(given.length).map(nameOf)];
  await save({ input: [first], ask: { ...ask, subjectName: nameOf(first), leftOut } });
  return first;
}

async function lookUpMessage(
  { slack, store }: Parts,
  run: Run,
  ts: string,
  threadTs?: string,
): Promise<Subject[]> {
  const { job, signal } = run;
  const message = await findMessage(
    slack.outbox,
    { channel: sourceChannelOf(job.ask), ts, threadTs },
    signal,
  );
  // What one of our own messages is about is not in its text, but in the job that posted it.
  const mark = markOf(message, slack.identity.bot);
  const poster = mark && (await store.jobs.get(mark.jobId));
  if (poster) return [await followUp(slack, store, run, poster)];

  const { subjects, passedOver } = aboutMessage(message, slack.identity.user);
  // A reaction doesn't say which thread its message is in.
  const thread = job.ask.via === 'reaction' &&
    ts === job.ask.messageTs && { threadTs: message.thread_ts ?? ts };
  await run.save({ ask: { ...job.ask, ...thread, passedOver, sourceTs: ts } });
  // Links to other messages aren't followed from here, so that no chain of them goes round for ever.
  const isMessageLink = (subject: Subject): boolean =>
    subject.kind === 'link' && leadsIntoSlack(subject.url, slack.identity.url) && !fileInLink(subject.url);
  const readable = subjects.filter((subject) => !isMessageLink(subject));
  return readable.length > 0 ? readable : [{ kind: 'conversation', ts: message.thread_ts ?? ts }];
}

/** A plain request means the thread's first message. Anything else is about its last card, if it has one. */
async function lookUpThread(parts: Parts, run: Run, ts: string): Promise<Subject[]> {
  const { options, resize, isRemark } = run.job.ask;
  const adjusts = resize || Object.keys(options).length > 0;
  const cards = adjusts ? await cardsFor(parts, run, ts) : [];
  // A failure that came before there was a heading leads to no source.
  const card = cards.findLast(({ kind, heading, failure }) => kind !== 'question' && (heading || !failure));
  if (!card) return lookUpMessage(parts, run, ts);
  if (isRemark) throw new Failure('not_understood');
  return [await followUp(parts.slack, parts.store, run, card)];
}

/** The nearest such message above, in the thread and then in the channel. */
async function findEarlier(
  { slack }: Parts,
  { job: { ask }, signal }: Run,
  isMeant: (message: SlackMessage) => boolean,
): Promise<SlackMessage> {
  const { channel, messageTs: latest } = ask;
  const threadTs = threadAskedIn(ask);
  let nearest: SlackMessage | undefined;
  if (threadTs) {
    for await (const message of messagesIn(slack.outbox, { channel, latest, threadTs }, signal))
      if (isMeant(message)) nearest = message;
    if (nearest) return nearest;
  }
  let count = 0;
  for await (const message of messagesIn(slack.outbox, { channel, latest: threadTs ?? latest }, signal)) {
    if (isMeant(message)) return message;
    if (++count === FILE_REACH) break;
  }
  throw new Failure('no_earlier_file');
}

/** Whether anyone has replied to a message, other than the bot and those who called it. */
async function hasReplies({ slack }: Parts, { job, save, signal }: Run, ts: string): Promise<boolean> {
  try {
    for await (const message of messagesIn(
      slack.outbox,
      { channel: sourceChannelOf(job.ask), threadTs: ts },
      signal,
    ))
      if (message.ts !== ts && isTalk(message, slack.identity, job.ask)) return true;
  } catch (error) {
    if (!isRefusal(error, 'not_in_channel', 'channel_not_found')) throw error;
    await save({ ask: { ...job.ask, passedOver: 'replies' } });
  }
  return false;
}

/** What a subject stands for, or nothing if it can be read as it is. */
async function lookUp(parts: Parts, run: Run, subject: Subject): Promise<Subject[] | undefined> {
  const { slack, store } = parts;
  const { job, signal } = run;
  switch (subject.kind) {
    case 'topic':
      return lookUpThread(parts, run, subject.ts);
    case 'offer':
      return lookUpMessage(parts, run, subject.ts, subject.threadTs);
    case 'lastCard':
      return [await followUp(slack, store, run, await lastCardInDm(store, job))];
    case 'earlierFile': {
      const { ts, files } = await findEarlier(parts, run, (message) => message.files.length > 0);
      await run.save({ ask: { ...job.ask, sourceTs: ts } });
      return files.map(fileSubject);
    }
    case 'earlierPost': {
      const { bot, user } = slack.identity;
      const { ts } = await findEarlier(
        parts,
        run,
        (above) => above.bot_id !== bot && offersSomething(above, user),
      );
      return [{ kind: 'offer', ts }];
    }
    case 'message': {
      const { ts, threadTs } = subject;
      const message = await findMessage(
        slack.outbox,
        { channel: sourceChannelOf(job.ask), ts, threadTs },
        signal,
      );
      return [{ kind: 'text', text: givenIn(message, slack.identity.user), from: { ts, threadTs } }];
    }
    case 'conversation':
      if (!subject.otherwise) return undefined;
      if (!(await hasReplies(parts, run, subject.ts))) return subject.otherwise;
      await run.save({ ask: { ...job.ask, passedOver: undefined } });
      return [{ kind: 'conversation', ts: subject.ts }];
    case 'link': {
      if (!leadsIntoSlack(subject.url, slack.identity.url)) return undefined;
      const id = fileInLink(subject.url);
      if (id) return [await checkSharedIn(slack.outbox, id, job.ask.channel, signal)];
      const permalink = parsePermalink(subject.url);
      if (permalink?.channel !== job.ask.channel) throw new Failure('other_conversation');
      return lookUpMessage(parts, run, permalink.ts, permalink.threadTs);
    }
    default:
      return undefined;
  }
}

/** Looks a job's input up, again and again, until it comes to one thing that can be read. Any others get jobs of their own. */
export async function resolveSubject(parts: Parts, run: Run): Promise<Readable> {
  const { user, ask, input } = run.job;
  // On a retry the input already points at the other conversation, which the asker may have left since.
  if (ask.sourceChannel) await checkMember(parts.slack.outbox, ask.sourceChannel, user, run.signal);
  for (let subjects = input ?? []; ; ) {
    const subject = await splitIntoJobs(parts, run, subjects);
    const meant = await lookUp(parts, run, subject);
    if (!meant) return subject as Readable;
    subjects = meant;
  }
}
