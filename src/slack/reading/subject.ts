import { Failure } from '../../failure.ts';
import type { Job } from '../../queue/job.ts';
import type { Subject } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import type { SlackMessage } from '../input/message.ts';
import { leadsIntoSlack, parsePermalink } from '../input/permalink.ts';
import { firstOf, offerOf, textOf } from '../input/subjects.ts';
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
async function aboutMessage({ identity, store }: Bot, message: SlackMessage): Promise<Direct[]> {
  const { main, incidental } = offerOf(message);
  const shared = main.filter(
    (subject) =>
      subject.kind === 'file' || (subject.kind === 'link' && !leadsIntoSlack(subject.url, identity.url)),
  );
  // The link of a command's parent is not in its text, but in the request that posted it.
  const id = message.bot_id === identity.bot ? message.metadata?.event_payload?.request_id : undefined;
  const url = typeof id === 'string' && (await store.requests.get(id))?.heading?.link;
  if (url) return [{ kind: 'link', url }];

  const conversation: Direct[] = message.reply_count ? [{ kind: 'conversation', ts: message.ts }] : [];
  return firstOf<Direct>(shared, conversation, main.length > 0 ? [] : incidental, [
    { kind: 'text', text: textOf(message) },
  ]);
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
