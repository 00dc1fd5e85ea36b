import { placeLabel } from '../../citations.ts';
import type { Chain } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { tokensToSummarize } from '../../model/tokens.ts';
import { RESIZING } from '../../options.ts';
import type { FailureCode } from '../../phrases/failures.ts';
import type { Locale, Values } from '../../phrases/phrase.ts';
import type { PhraseName } from '../../phrases/phrases.ts';
import { defaultPeriod, onClock, type Period, readPeriod } from '../../recap/period.ts';
import { canWriteRecaps, outlinePosts, startRecap, writeRecap } from '../../recap/recap.ts';
import type { Heading, Job } from '../../store/job.ts';
import { languageFor } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { openChannel, readChannel } from '../reading/channel.ts';
import { talkIn } from '../reading/source.ts';
import { progressView } from '../views/notices.ts';
import type { Task, Work } from './task.ts';

/** A channel that has been opened for the asker, and the period to read in it. */
interface Stretch {
  channel: string;
  name: string;
  period: Period;
}

/** Shows how a recap is getting on. However often it is told, it shows the latest news only now and then. */
interface Progress {
  report(phrase: PhraseName, values?: Values): void;
  stop(): void;
}

const CLOSED: FailureCode[] = ['channel_unavailable', 'channel_not_joined', 'channel_denied'];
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
function headingOf({ channel, name, period }: Stretch, timeZone: string, locale: Locale): Heading {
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

function startProgress({ job, presenter }: Task): Progress {
  let news: [PhraseName, Values?] | undefined;
  function show(): void {
    if (news) presenter.showProgress(progressView(job, ...news));
    news = undefined;
    timer = setTimeout(show, PROGRESS_MS.next);
  }
  let timer = setTimeout(show, PROGRESS_MS.first);
  return {
    report(...latest) {
      news = latest;
    },
    stop: () => clearTimeout(timer),
  };
}

/** Reads a stretch and writes its recap. There is no chain if nothing was posted. */
async function readAndWrite(
  { slack, store, model, config, dispatcher }: Bot,
  { job, signal, onCall }: Task,
  stretch: Stretch,
  { report }: Progress,
): Promise<{ heading: Heading; chain?: Chain }> {
  const { user, ask, locale } = job;
  const { posts, omitted } = await readChannel(slack, stretch.channel, stretch.period, job, {
    signal,
    isInTheWay: dispatcher.isBusy,
    onMessages: (count) => report('readingMessages', { count }),
    onThread: (done, count) => report('readingThreads', { done, count }),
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

  if (canWrite) await model?.afford(tokensToSummarize(posts, model.settings.contextTokens));
  report('writing');
  const chain = await writeRecap(outline, {
    title: stretch.name,
    reader,
    model,
    language,
    focus,
    words: ask.options.words,
    signal,
    onCall,
    onPart: (done, count) => report('readingParts', { done, count }),
    onWritten: () => report('checking'),
  });
  const talk = talkIn({ passages: posts.filter(({ isEarlier }) => !isEarlier) });
  return { heading: { ...heading, words: outline.words, talk, focus, untranslated }, chain };
}

/** The channel, if none was named: the one that was asked in. In a DM, a period alone goes on from the last recap there. */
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

/** Opens the channel for the asker. A digest ends once they or the bot can no longer read it. */
async function openOrEndDigest(
  { slack, store }: Bot,
  { job, signal }: Task,
  channel: string,
): Promise<string> {
  try {
    return await openChannel(slack, channel, job, signal);
  } catch (error) {
    if (job.ask.via !== 'schedule' || !(error instanceof Failure && CLOSED.includes(error.code))) throw error;
    await store.digests.remove(job.user, channel);
    throw new Failure('digest_ended');
  }
}

/** Recaps a channel for the asker alone, and notes how far they are caught up. */
export const catchUp: Work = async function* (bot, task) {
  const { slack, store } = bot;
  const { job } = task;
  const asked = job.input?.find((subject) => subject.kind === 'channel');
  const channel = asked?.channel ?? (await channelMeant(store, job, asked?.period !== undefined));
  const period = await periodOf(bot, job, channel, asked?.period);
  const stretch = { channel, period, name: await openOrEndDigest(bot, task, channel) };
  startRecap();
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

  const progress = startProgress(task);
  const { heading, chain } = await readAndWrite(bot, task, stretch, progress).finally(progress.stop);
  if (!chain && job.ask.via === 'schedule') return;
  await task.save({ heading });
  yield { chainId: job.id, chain: chain ?? QUIET, cacheKey: null };
  // A recap with a focus, or of only the last hour, leaves the rest unread, so the asker isn't caught up.
  const unread = defaultPeriod(await store.caughtUp.get(job.user, channel), job.askedAt);
  const isWhole =
    !(heading.focus && chain?.writer === 'model') &&
    (job.ask.via === 'schedule' || period.from <= unread.from);
  if (isWhole) await store.caughtUp.advance(job.user, channel, period.to);
};
