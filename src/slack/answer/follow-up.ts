import { ANCHOR_STEP, stepAt } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Run } from '../../queue/run.ts';
import { type Ask, type Job, type Subject, sourceChannelOf } from '../../store/job.ts';
import type { Store } from '../../store/store.ts';
import { countWords } from '../../text/length.ts';
import type { Bot } from '../bot.ts';
import { markOf } from '../input/message.ts';
import { deleteCard } from '../jobs.ts';
import { checkMember, messagesIn } from '../reading/history.ts';
import type { Slack } from '../slack.ts';

const DAY_MS = 24 * 60 * 60_000;
const RECENT = 40;

/** The jobs behind our cards in a thread, oldest first, without this one. */
async function cardsIn(
  { slack, store }: Pick<Bot, 'slack' | 'store'>,
  { job, signal }: Run,
  threadTs: string,
): Promise<Job[]> {
  const cards: Job[] = [];
  for await (const message of messagesIn(slack.outbox, { channel: job.ask.channel, threadTs }, signal)) {
    const mark = markOf(message, slack.identity.bot);
    if (mark?.role !== 'card' || mark.jobId === job.id) continue;
    const poster = await store.jobs.get(mark.jobId);
    if (poster && !poster.deleted && !poster.ask.notice) cards.push(poster);
  }
  return cards;
}

/** A thread's cards, and those that the asker requested there but got by DM, oldest first. */
export async function cardsFor(
  bot: Pick<Bot, 'slack' | 'store'>,
  run: Run,
  threadTs: string,
): Promise<Job[]> {
  const { user, ask } = run.job;
  const own = (await bot.store.jobs.recent(user, ['summary'], RECENT)).filter(
    (card) => card.ask.channel === ask.channel && card.ask.threadTs === threadTs && wentByDm(card),
  );
  return [...(await cardsIn(bot, run, threadTs)), ...own].sort((a, b) => a.askedAt - b.askedAt);
}

const wentByDm = ({ ask }: Job): boolean => Boolean(ask.options.private) && !ask.channel.startsWith('D');

/** The last day's cards in a DM, oldest first. People follow one up with a new message as often as with a reply. */
export async function cardsInDm({ jobs }: Store, { user, ask, askedAt }: Job): Promise<Job[]> {
  const recent = await jobs.recent(user, ['summary', 'catchup', 'question'], RECENT);
  return recent
    .filter((other) => other.places.card?.channel === ask.channel && other.askedAt > askedAt - DAY_MS)
    .sort((a, b) => a.askedAt - b.askedAt);
}

export async function lastCardInDm(store: Store, job: Job): Promise<Job> {
  const card = (await cardsInDm(store, job)).findLast(({ kind }) => kind !== 'question');
  if (!card) throw new Failure('no_card');
  return card;
}

/** How to read a card's source again. Format 0001 kept only a link, or the message that asked. */
function subjectOf({ heading, ask }: Job): Subject {
  if (heading?.subject) return heading.subject;
  if (heading?.link) return { kind: 'link', url: heading.link };
  if (!heading) throw new Failure('no_card');
  if (!ask.threadTs) throw new Failure('paste_not_kept');
  return { kind: 'offer', ts: ask.messageTs ?? ask.threadTs, threadTs: ask.threadTs };
}

/**
 * A card's source, and this job's `ask` as it must be to read that. A source in another conversation is only for that
 * conversation's members, and in private.
 */
export async function sourceOfCard(
  { outbox }: Slack,
  { job: { user, ask }, signal }: Run,
  card: Job,
): Promise<{ subject: Subject; ask: Ask }> {
  const subject = subjectOf(card);
  const channel = sourceChannelOf(card.ask);
  const sourceChannel = subject.kind === 'link' || channel === ask.channel ? undefined : channel;
  if (sourceChannel) await checkMember(outbox, sourceChannel, user, signal);
  const { passedOver, sourceTs } = card.ask;
  const options = { ...ask.options, ...((sourceChannel || wentByDm(card)) && { private: true }) };
  return { subject, ask: { ...ask, options, sourceChannel, passedOver, sourceTs } };
}

/** Points a job at a card's source, with the card's options under its own, and the asker's own rights. */
export async function followUp(slack: Slack, { summaries }: Store, run: Run, card: Job): Promise<Subject> {
  const { subject, ask } = await sourceOfCard(slack, run, card);

  const chain = (await summaries.of(card.id))?.chain;
  const shown = chain && stepAt(chain, ANCHOR_STEP)?.summary;
  const { step, words, focus } = card.ask.options;
  const kept = {
    step,
    focus,
    language: chain?.writer === 'model' ? chain.language : undefined,
    // “Shorter” is measured from what is on the card, which for a short source is less than was asked for.
    words: ask.resize && shown ? countWords(shown) : words,
  };
  await run.save({ input: [subject], ask: { ...ask, options: { ...kept, ...ask.options } } });
  return subject;
}

/** “@cod delete”, for a card whose menu Slack refused, or for whoever would rather say it. */
export async function removeLastCard(
  bot: Pick<Bot, 'slack' | 'store' | 'dispatcher'>,
  run: Run,
): Promise<void> {
  const { user, input } = run.job;
  const [subject] = input ?? [];
  const cards =
    subject?.kind === 'topic' ? await cardsIn(bot, run, subject.ts) : await cardsInDm(bot.store, run.job);
  const card =
    cards.findLast((other) => other.user === user) ??
    ((await bot.slack.people.isAdmin(user)) && cards.at(-1));
  if (!card) throw new Failure(cards.length > 0 ? 'not_your_card' : 'no_card');
  await deleteCard(bot, card);
}
