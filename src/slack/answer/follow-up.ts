import { ANCHOR_STEP, stepAt } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Run } from '../../queue/run.ts';
import { type Job, type Subject, sourceChannelOf } from '../../store/job.ts';
import type { Store } from '../../store/store.ts';
import { countWords } from '../../text/length.ts';
import type { Bot } from '../bot.ts';
import { checkMember, explainRefusal, messagesIn } from '../reading/history.ts';
import type { Slack } from '../slack.ts';

const DAY_MS = 24 * 60 * 60_000;
const RECENT = 40;

/** The jobs behind our cards in a thread, oldest first, without this one. */
export async function cardsIn(
  { slack, store }: Pick<Bot, 'slack' | 'store'>,
  { job, signal }: Run,
  threadTs: string,
): Promise<Job[]> {
  const cards: Job[] = [];
  for await (const { bot_id, metadata } of messagesIn(
    slack.outbox,
    { channel: job.ask.channel, threadTs },
    signal,
  )) {
    const { request_id: id, role } = metadata?.event_payload ?? {};
    if (bot_id !== slack.identity.bot || role !== 'card' || typeof id !== 'string' || id === job.id) continue;
    const poster = await store.jobs.get(id);
    if (poster && !poster.deleted && !poster.ask.notice) cards.push(poster);
  }
  return cards;
}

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

/** A card's source, and its conversation if that is another, where the asker must be a member. */
export async function sourceOfCard(
  { outbox }: Slack,
  run: Run,
  card: Job,
): Promise<{ subject: Subject; sourceChannel: string | undefined }> {
  const { user, ask } = run.job;
  const subject = subjectOf(card);
  const channel = sourceChannelOf(card.ask);
  const sourceChannel = subject.kind === 'link' || channel === ask.channel ? undefined : channel;
  if (sourceChannel) await checkMember(outbox, sourceChannel, user, run.signal);
  return { subject, sourceChannel };
}

/** Points a job at a card's source, with the card's options under its own, and the asker's own rights. */
export async function followUp(slack: Slack, { summaries }: Store, run: Run, card: Job): Promise<Subject> {
  const { ask } = run.job;
  const { subject, sourceChannel } = await sourceOfCard(slack, run, card);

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
  const options = { ...kept, ...ask.options, ...(sourceChannel && { private: true }) };
  await run.save({
    input: [subject],
    ask: { ...ask, options, sourceChannel, passedOver: card.ask.passedOver, sourceTs: card.ask.sourceTs },
  });
  return subject;
}

/** “@cod delete”, for a card whose menu Slack refused, or for whoever would rather say it. */
export async function removeLastCard(
  bot: Pick<Bot, 'slack' | 'store' | 'dispatcher'>,
  run: Run,
): Promise<void> {
  const { user, input } = run.job;
  const [subject] = input ?? [];
  const cards = await (subject?.kind === 'topic' ? cardsIn(bot, run, subject.ts) : Promise.resolve([])).catch(
    (error) => {
      throw explainRefusal(error);
    },
  );
  const card =
    cards.findLast((other) => other.user === user) ??
    ((await bot.slack.people.isAdmin(user)) && cards.at(-1));
  if (!card) throw new Failure('no_card');
  await bot.store.jobs.erase(card);
  bot.dispatcher.submit(card.id);
}
