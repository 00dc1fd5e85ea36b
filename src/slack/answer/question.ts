import { ANCHOR_STEP, stepAt } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { answerQuestion } from '../../questions/answer.ts';
import type { Exchange } from '../../questions/prompt.ts';
import type { Job } from '../../store/job.ts';
import type { Store } from '../../store/store.ts';
import type { JobWithChain } from '../../store/summaries.ts';
import { contentKeys } from '../../text/terms.ts';
import { startAnalysis } from '../../writers/analysis.ts';
import type { Bot } from '../bot.ts';
import { periodAlone } from '../input/catch-up.ts';
import { isAboutTalk } from '../input/intent.ts';
import { readSubject } from '../reading/source.ts';
import { catchUp } from './catch-up.ts';
import { cardsFor, cardsInDm, sourceOfCard } from './follow-up.ts';
import { resolveSubject } from './subject.ts';
import { summarize } from './summarize.ts';
import type { Task, Work } from './task.ts';

const EXCHANGES_RECALLED = 3;

/** The finished cards that a question may be about or follow on from, oldest first. */
async function cardsAround(bot: Bot, task: Task): Promise<JobWithChain[]> {
  const { job } = task;
  const [subject] = job.input ?? [];
  const jobs =
    subject?.kind === 'topic' ? await cardsFor(bot, task, subject.ts) : await cardsInDm(bot.store, job);
  return bot.store.summaries.withChains(jobs);
}

const hasSameSource = ({ heading: ours }: Job, { heading: theirs }: Job): boolean =>
  JSON.stringify(ours?.subject) === JSON.stringify(theirs?.subject);

/** The last card, unless the question names another's file or has at least two more words in common with it. */
function cardMeant(cards: JobWithChain[], question: string): Job | undefined {
  const named = cards.findLast(({ job: { heading } }) => {
    const name = heading?.subject?.kind === 'file' && heading.subject.name;
    return name && question.toLowerCase().includes(name.toLowerCase());
  });
  if (named) return named.job;
  const asked = new Set(contentKeys(question));
  const scored = cards.map(({ job, chain }) => {
    const said = new Set(contentKeys(`${job.heading?.title} ${stepAt(chain, ANCHOR_STEP)?.summary}`));
    return { job, shared: [...asked].filter((key) => said.has(key)).length };
  });
  const most = Math.max(...scored.map(({ shared }) => shared));
  return scored.findLast(({ shared }) => shared >= most - 1)?.job;
}

/** What was asked about the same source. Private answers count only towards another of their asker's. */
async function earlierExchanges(store: Store, job: Job, cards: JobWithChain[]): Promise<Exchange[]> {
  const { user, ask } = job;
  const own = ask.options.private ? await store.jobs.recent(user, ['question'], EXCHANGES_RECALLED) : [];
  const askedHere = own.filter(
    (other) => other.ask.threadTs === ask.threadTs && !cards.some((card) => card.job.id === other.id),
  );
  return [...cards, ...(await store.summaries.withChains(askedHere))]
    .filter((card) => card.job.kind === 'question' && hasSameSource(card.job, job))
    .sort((a, b) => a.job.askedAt - b.job.askedAt)
    .slice(-EXCHANGES_RECALLED)
    .map((card) => ({ question: card.job.heading?.focus ?? '', answer: card.chain.steps[0]?.summary ?? '' }));
}

/** Answers a question from a card's source, which is read again. With no card, it is a summary's focus. */
export const answerFromCard: Work = async function* (bot, task) {
  const { slack, store, config, model } = bot;
  const { job, save, signal, onCall, presenter } = task;
  const question = await slack.people.withNames(job.ask.question ?? '');
  const cards = await cardsAround(bot, task);
  const card = cardMeant(cards, question);
  if (!card) {
    const [subject] = job.input ?? [];
    const isTalk = subject?.kind === 'topic' && isAboutTalk(question);
    await save({ kind: 'summary', ...(isTalk && { input: [{ kind: 'conversation', ts: subject.ts }] }) });
    return yield* summarize(bot, task);
  }
  const recapped = card.heading?.subject;
  const period = recapped?.kind === 'channel' && periodAlone(question);
  if (period) {
    const { focus: _, ...options } = job.ask.options;
    await save({ kind: 'catchup', input: [{ ...recapped, period }], ask: { ...job.ask, options } });
    return yield* catchUp(bot, task);
  }

  const isRestricted = card.heading?.restricted;
  if (isRestricted && card.user !== job.user) throw new Failure('source_restricted');
  const { subject, ask } = await sourceOfCard(slack, task, card);
  const options = { ...ask.options, ...(isRestricted && { private: true }) };
  await save({ ask: { ...ask, options } });
  presenter.showPlaceholder();
  startAnalysis();

  // The stored input stays as it is, so that a retry finds the card and checks the asker's rights again.
  const readable = await resolveSubject(bot, { ...task, job: { ...job, input: [subject] } });
  const { source, heading } = await readSubject(slack, job, readable, config.allowHosts, signal);
  // A link may lead to a private host today that didn't when its card was made.
  if (heading.restricted && !isRestricted) throw new Failure('source_restricted');
  await save({ heading: { ...heading, focus: question } });
  presenter.showPlaceholder();

  const earlier = await earlierExchanges(store, job, cards);
  const inquiry = { source, question, earlier, language: options.language, signal, onCall };
  yield { chainId: job.id, chain: await answerQuestion(inquiry, model), cacheKey: null };
};
