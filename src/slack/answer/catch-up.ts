import { placeLabel } from '../../citations.ts';
import type { Chain } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { tokensToSummarize } from '../../model/tokens.ts';
import { RESIZING } from '../../options.ts';
import type { Locale, Values } from '../../phrases/phrase.ts';
import type { PhraseName } from '../../phrases/phrases.ts';
import { defaultPeriod, onClock, type Period, readPeriod } from '../../recap/period.ts';
import { canWriteRecaps, outlinePosts, startRecap, writeRecap } from '../../recap/recap.ts';
import { sourceText } from '../../sources/passages.ts';
import type { Heading, Job, Subject } from '../../store/job.ts';
import { languageFor } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { type ChannelReading, openChannel, readChannel } from '../reading/channel.ts';
import { explainRefusal } from '../reading/history.ts';
import { talkIn } from '../reading/source.ts';
import { progressView } from '../views/recap.ts';
import type { Task, Work } from './task.ts';

/** A channel that has been opened for the asker, and the period to read in it. */
export interface Stretch {
  channel: string;
  name: string;
  period: Period;
}

export interface RecapHooks extends Pick<ChannelReading, 'patienceMs' | 'isInTheWay'> {
  onProgress?: (phrase: PhraseName, values?: Values) => void;
}

const USUAL_RECAP_WORDS = 200;
/** Each is an edit, and Slack allows 50 a minute for all cards together. */
const PROGRESS_MS = { first: 1000, next: 4000 };

/** What the card of a period with nothing in it holds. */
const QUIET: Chain = {
  stage: 'final',
  writer: 'extractive',
  language: 'und',
  unit: 'words',
  condensed: false,
  steps: [],
};

/** “#launch · 5 Mar, 09:00 – 8 Mar, 14:30”, and how to read the same messages again. */
export function headingOf({ channel, name, period }: Stretch, timeZone: string, locale: Locale): Heading {
  const ends = [period.from, period.to].map((moment) => {
    const time = new Date(onClock(moment, timeZone)).toISOString().slice(0, 16);
    return placeLabel({ message: '', time }, locale);
  });
  return {
    title: [name, ends.join(' – ')].filter(Boolean).join(' · '),
    words: 0,
    restricted: false,
    subject: { kind: 'channel', channel, period },
  };
}

/**
 * Reads a stretch and writes its recap for a job's asker, with their options. It posts and stores nothing.
 * There is no chain if nothing was posted in the period.
 */
export async function recapOf(
  { slack, store, model, config }: Pick<Bot, 'slack' | 'store' | 'model' | 'config'>,
  { job, signal, onCall }: Pick<Task, 'job' | 'signal' | 'onCall'>,
  stretch: Stretch,
  { onProgress, ...limits }: RecapHooks = {},
): Promise<{ heading: Heading; chain?: Chain }> {
  const { user, ask, locale } = job;
  startRecap();
  const { posts, omitted } = await readChannel(slack, stretch.channel, stretch.period, job, {
    ...limits,
    signal,
    onMessages: (count) => onProgress?.('readingMessages', { count }),
    onThread: (done, count) => onProgress?.('readingThreads', { done, count }),
  }).catch((error) => {
    throw explainRefusal(error);
  });
  const heading = { ...headingOf(stretch, await slack.people.timeZone(user), locale), omitted };
  if (posts.length === 0) return { heading };

  const reader = { id: user, name: (await slack.people.names([user])).get(user) ?? '' };
  const outline = await outlinePosts(posts, reader, signal);
  const canWrite = canWriteRecaps(model);
  // Nobody else sees a recap, and whoever has Slack in Japanese reads it. English is merely Slack's default.
  const usual =
    (await store.preferences.get(user)).language ??
    config.language ??
    (canWrite && locale === 'ja' ? 'ja' : undefined);
  const { language, untranslated } = languageFor(outline, ask.options.language, usual, canWrite);
  const focus = ask.options.focus && (await slack.people.withNames(ask.options.focus));

  if (canWrite)
    await model?.afford(tokensToSummarize(sourceText({ passages: posts }), model.settings.contextTokens));
  onProgress?.('writing');
  const chain = await writeRecap(outline, {
    title: stretch.name,
    reader,
    model,
    language,
    focus,
    words: ask.options.words,
    signal,
    onCall,
    onPart: (done, count) => onProgress?.('readingParts', { done, count }),
    onWritten: () => onProgress?.('checking'),
  });
  const talk = talkIn({ passages: posts.filter(({ isEarlier }) => !isEarlier) });
  return { heading: { ...heading, words: outline.words, talk, focus, untranslated }, chain };
}

/** The one that was asked in. In a DM, a period alone goes on from the last recap there. */
async function channelMeant({ jobs }: Bot['store'], { user, ask }: Job, hasPeriod: boolean): Promise<string> {
  if (!ask.channel.startsWith('D')) return ask.channel;
  const [last] = hasPeriod ? await jobs.recent(user, ['catchup'], 1) : [];
  if (last?.places.card?.channel !== ask.channel || !last.ask.sourceChannel)
    throw new Failure('which_channel');
  return last.ask.sourceChannel;
}

async function periodOf(
  { slack, store }: Pick<Bot, 'slack' | 'store'>,
  { user, askedAt }: Job,
  channel: string,
  asked: string | Period | undefined,
): Promise<Period> {
  if (typeof asked === 'string') return readPeriod(asked, askedAt, await slack.people.timeZone(user));
  return asked ?? defaultPeriod(await store.caughtUp.get(user, channel), askedAt);
}

/** Shows the latest news of a job now and then. Returns how to report it, and how to stop. */
function showingProgress({ job, presenter }: Task): [NonNullable<RecapHooks['onProgress']>, () => void] {
  let news: [PhraseName, Values?] | undefined;
  function show(): void {
    if (news) presenter.showProgress(progressView(job, ...news));
    news = undefined;
    timer = setTimeout(show, PROGRESS_MS.next);
  }
  let timer = setTimeout(show, PROGRESS_MS.first);
  return [
    (...latest) => {
      news = latest;
    },
    () => clearTimeout(timer),
  ];
}

/** Recaps a channel for the asker alone, and notes how far they are caught up. */
export const catchUp: Work = async function* (bot, task) {
  const { slack, store, dispatcher, config } = bot;
  const { job, signal } = task;
  const asked = job.input?.find((subject: Subject) => subject.kind === 'channel');
  const channel = asked?.channel ?? (await channelMeant(store, job, asked?.period !== undefined));
  const period = await periodOf(bot, job, channel, asked?.period);
  const isDigest = job.ask.via === 'schedule';
  const name = await openChannel(slack, channel, job, signal).catch(async (error) => {
    const hasLeft =
      error instanceof Failure &&
      ['channel_unavailable', 'channel_not_joined', 'channel_denied'].includes(error.code);
    if (!(isDigest && hasLeft)) throw error;
    await store.digests.remove(job.user, channel);
    throw new Failure('digest_ended');
  });
  const stretch = { channel, period, name };
  const { options, resize } = job.ask;
  // A recap is longer than any summary, so a summary's bounds don't apply.
  const words = resize ? Math.round((options.words ?? USUAL_RECAP_WORDS) * RESIZING[resize]) : options.words;
  // The period is fixed now, so that a retry covers the same one.
  await task.save({
    kind: 'catchup',
    input: [{ kind: 'channel', channel, period }],
    ask: {
      ...job.ask,
      sourceChannel: channel,
      resize: undefined,
      options: { ...options, words, private: true },
    },
    heading: headingOf(stretch, await slack.people.timeZone(job.user), job.locale),
  });
  task.presenter.showPlaceholder();

  const [onProgress, stopProgress] = showingProgress(task);
  const isInTheWay = (): boolean => dispatcher.backlog() > config.concurrency;
  const { heading, chain } = await recapOf(bot, task, stretch, { onProgress, isInTheWay }).finally(
    stopProgress,
  );
  if (isDigest && !chain) return;
  await task.save({ heading });
  yield { chainId: job.id, chain: chain ?? QUIET, cacheKey: null };
  // A recap of one subject leaves the rest unread.
  if (!(heading.focus && chain?.writer === 'model'))
    await store.caughtUp.advance(job.user, channel, period.to);
};
