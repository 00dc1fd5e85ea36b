import { Failure } from '../../failure.ts';
import { resized } from '../../options.ts';
import { type Job, stepAskedFor } from '../../store/job.ts';
import type { Marks } from '../../store/marks.ts';
import { startAnalysis } from '../../writers/analysis.ts';
import { languageFor } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { findMessage } from '../reading/history.ts';
import { readSubject } from '../reading/source.ts';
import { catchUp } from './catch-up.ts';
import { cacheKey, sharedChain } from './shared-chain.ts';
import { resolveSubject } from './subject.ts';
import type { Task, Work } from './task.ts';
import { deservesCard, markSource } from './unasked.ts';

/** Throws if this job's thread has the very same card already. */
async function refuseRepeat(
  { store, slack }: Pick<Bot, 'store' | 'slack'>,
  { job, signal }: Task,
  key: string,
): Promise<void> {
  const { channel, threadTs, options } = job.ask;
  if (!threadTs || options.private) return;
  for (const id of [...(await store.summaries.holders(key)), await store.claims.writerOf(key)]) {
    const other = id && id !== job.id ? await store.jobs.get(id) : undefined;
    const card = other?.places.card;
    if (!other || card?.channel !== channel || (other.places.parent?.ts ?? other.ask.threadTs) !== threadTs)
      continue;
    if (options.step !== undefined && options.step !== stepAskedFor(other)) continue;
    // An admin may have deleted it.
    const stands = await findMessage(slack.outbox, { channel, ts: card.ts, threadTs }, signal).catch(
      () => undefined,
    );
    if (stands) throw new Failure('already_summarized');
  }
}

/** However many people react to a message, the first one's job makes the card. */
async function isLaterReaction(marks: Marks, { id, ask }: Job): Promise<boolean> {
  // Only the first one's job has been split, and the jobs for its other links have `leftOut` too.
  if (ask.via !== 'reaction' || ask.leftOut) return false;
  return !(await marks.take(`reaction ${ask.channel} ${ask.messageTs}`, id));
}

/** Decides what to read, reads it and writes its chain. */
export const summarize: Work = async function* (bot, task) {
  const { slack, store, config, model, writer } = bot;
  const { job, signal, onCall, presenter } = task;
  const isWatched = job.ask.via === 'watch';
  if (await isLaterReaction(store.marks, job)) return await task.save({ counted: false });
  const subject = await resolveSubject(bot, task);
  if (subject.kind === 'channel') return yield* catchUp(bot, task);
  presenter.showPlaceholder();
  startAnalysis();
  const { source, heading } = await readSubject(slack, job, subject, config.allowHosts, signal);

  const { options, resize } = job.ask;
  const usual = (isWatched ? null : (await store.preferences.get(job.user)).language) ?? config.language;
  const { language, untranslated } = languageFor(source, options.language, usual, model !== undefined);
  const focus = options.focus && (await slack.people.withNames(options.focus));
  const words = resize ? resized(options.words, resize) : options.words;
  const writing = { language, words, focus: model && focus, signal, onCall };
  writer.check(source, writing);
  const key = cacheKey(writer, source, writing);
  await refuseRepeat(bot, task, key);
  if (isWatched && !(await deservesCard(bot, task, source, heading))) return;
  if (!isWatched && !options.private) await markSource(store.marks, job, source, heading);

  const sourceTs = subject.kind === 'conversation' ? subject.ts : job.ask.sourceTs;
  await task.save({
    heading: { ...heading, focus, untranslated },
    ask: { ...job.ask, options: { ...options, words }, resize: undefined, sourceTs },
  });
  presenter.showPlaceholder();
  yield* sharedChain(bot, task, key, () => writer.write(source, writing));
};
