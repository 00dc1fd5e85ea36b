import { Failure } from '../../failure.ts';
import { resized } from '../../options.ts';
import { stepAskedFor } from '../../store/job.ts';
import { startAnalysis } from '../../writers/analysis.ts';
import { languageFor } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { findMessage } from '../reading/history.ts';
import { readSubject } from '../reading/source.ts';
import { catchUp } from './catch-up.ts';
import { cacheKey, sharedChain } from './shared-chain.ts';
import { settleSubject } from './subject.ts';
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

/** Decides what to read, reads it and writes its chain. */
export const summarize: Work = async function* (bot, task) {
  const { job, signal, onCall, presenter } = task;
  const { via, channel, messageTs, leftOut } = job.ask;
  // Whoever reacted first has the card on its way. A job with `leftOut` is that one, or one of its siblings.
  if (
    via === 'reaction' &&
    !leftOut &&
    !(await bot.store.marks.take(`reaction ${channel} ${messageTs}`, job.id))
  )
    return await task.save({ counted: false });
  const subject = await settleSubject(bot, task);
  if (subject.kind === 'channel') return yield* catchUp(bot, task);
  presenter.showPlaceholder();
  startAnalysis();
  const { source, heading } = await readSubject(bot.slack, job, subject, bot.config.allowHosts, signal);

  const usual =
    (via === 'watch' ? null : (await bot.store.preferences.get(job.user)).language) ?? bot.config.language;
  const { language, untranslated } = languageFor(
    source,
    job.ask.options.language,
    usual,
    bot.model !== undefined,
  );
  const { options, resize } = job.ask;
  const focus = options.focus && (await bot.slack.people.withNames(options.focus));
  const words = resize ? resized(options.words, resize) : options.words;
  const writing = { language, words, focus: bot.model && focus, signal, onCall };
  bot.writer.check(source, writing);
  const key = cacheKey(bot.writer, source, writing);
  await refuseRepeat(bot, task, key);
  if (via === 'watch' && !(await deservesCard(bot, task, source, heading))) return;
  if (via !== 'watch' && !options.private) await markSource(bot.store.marks, job, source, heading);

  const sourceTs = subject.kind === 'conversation' ? subject.ts : job.ask.sourceTs;
  await task.save({
    heading: { ...heading, focus, untranslated },
    ask: { ...job.ask, options: { ...options, words }, resize: undefined, sourceTs },
  });
  presenter.showPlaceholder();
  yield* sharedChain(bot, task, key, () => bot.writer.write(source, writing));
};
