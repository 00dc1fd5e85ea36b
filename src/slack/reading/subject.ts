import { Failure } from '../../failure.ts';
import type { Job } from '../../queue/job.ts';
import type { Subject } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import type { SlackMessage } from '../input/message.ts';
import { leadsIntoSlack, parsePermalink } from '../input/permalink.ts';
import { subjectsOf, textOf } from '../input/subjects.ts';
import { findMessage } from './thread.ts';

/** A subject that can be read as it stands. */
export type Direct = Exclude<Subject, { kind: 'topic' }>;

const MAX_CARDS = 3;

function nameOf(subject: Subject): string {
  if (subject.kind === 'link') return subject.url;
  return (subject.kind === 'file' && subject.name) || subject.kind;
}

/** Keeps the first subject for this request, and gives each of the next two a request of its own. */
async function dealOut<S extends Subject>(bot: Bot, job: Job, [first, ...others]: S[]): Promise<S> {
  if (!first) throw new Failure('message_gone');
  if (others.length === 0) return first;
  const { id, user, ask, responseUrl } = job.request;
  const dealt = others.slice(0, ask.leftOut ? 0 : MAX_CARDS - 1);
  for (const [index, subject] of dealt.entries()) {
    const sibling = {
      key: `${id}/${index}`,
      user,
      ask: { ...ask, leftOut: [] },
      input: [subject],
      responseUrl,
    };
    const added = await bot.store.requests.add(sibling);
    if (added) bot.dispatcher.submit(added);
  }
  const leftOut = [...(ask.leftOut ?? []), ...others.slice(dealt.length).map(nameOf)];
  await job.save({ input: [first], ask: { ...ask, leftOut } });
  return first;
}

/** A message's links or files; else the conversation that it starts; else its own text. */
function aboutMessage({ identity }: Bot, message: SlackMessage): Direct[] {
  const shared = subjectsOf(message).filter(
    (subject): subject is Direct =>
      subject.kind === 'file' || (subject.kind === 'link' && !leadsIntoSlack(subject.url, identity.url)),
  );
  if (shared.length > 0) return shared;
  return [
    message.reply_count ? { kind: 'conversation', ts: message.ts } : { kind: 'text', text: textOf(message) },
  ];
}

async function lookInto(bot: Bot, job: Job, subject: Subject): Promise<Direct[]> {
  if (subject.kind === 'topic')
    return aboutMessage(bot, { ...(await findMessage(bot, job, subject.ts)), reply_count: 1 });
  if (subject.kind !== 'link' || !leadsIntoSlack(subject.url, bot.identity.url)) return [subject];
  const permalink = parsePermalink(subject.url);
  if (permalink?.channel !== job.request.ask.channel) throw new Failure('other_conversation');
  return aboutMessage(bot, await findMessage(bot, job, permalink.ts, permalink.threadTs));
}

/** Settles on the one thing that this request summarizes. */
export async function settleSubject(bot: Bot, job: Job): Promise<Direct> {
  const subject = await dealOut(bot, job, job.request.input ?? []);
  return dealOut(bot, job, await lookInto(bot, job, subject));
}
