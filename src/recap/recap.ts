import { ANCHOR_STEP, type Chain, STEP_COUNT, type Step } from '../density/chain.ts';
import { Failure } from '../failure.ts';
import type { Model } from '../model/model.ts';
import { charactersIn } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { countWords, unitOf } from '../text/length.ts';
import { createPoolsBySize } from '../workers/pool.ts';
import { assess, startAnalysis } from '../writers/analysis.ts';
import type { WriteOptions } from '../writers/writer.ts';
import { type DraftStep, draftWithModel, type RecapDraft } from './draft.ts';
import { alertLine, mentionLine } from './excerpts.ts';
import { textOf } from './lines.ts';
import type { Outline } from './outline.ts';
import type { Post, Reader } from './post.ts';
import type { RecapTasks } from './worker.ts';

export interface RecapOptions extends WriteOptions {
  /** The channel's name. */
  title: string;
  reader: Reader;
  /** Without one, or with a small one, the recap is made of excerpts. */
  model: Model | undefined;
  onPart?: (done: number, count: number) => void;
  /** Called when only the check is left. */
  onWritten?: () => void;
}

const MOST = { forYou: 5, topics: 7, leftOut: 4, apps: 3 };

// By the characters in the posts, so that a quiet channel's recap doesn't wait for a busy one's.
const poolFor = createPoolsBySize<RecapTasks>('recap/worker.js', [200_000], {
  timeoutMs: 60_000,
  heapMb: 768,
});

/** Starts the threads while a channel is still being read. If that fails, the first real task will say so. */
export function startRecap(): void {
  poolFor(0)('start', undefined).catch(() => {});
  // English is the likeliest language, and costs little if it is the wrong one.
  startAnalysis('en');
}

/** Finds the conversations, the mentions and the alerts among a period's posts. */
export function outlinePosts(posts: Post[], reader: Reader, signal?: AbortSignal): Promise<Outline> {
  return poolFor(charactersIn({ passages: posts }))('outline', { posts, reader }, signal);
}

export const canWriteRecaps = (model: Model | undefined): model is Model =>
  model?.settings.small !== true && model !== undefined;

async function draftFromExcerpts(
  { conversations, mentions, alerts }: Outline,
  { words, signal }: RecapOptions,
): Promise<RecapDraft> {
  const quoted = new Set(mentions.slice(0, MOST.forYou).map(({ post }) => post.id));
  const all = conversations
    .map(({ posts }) => posts)
    .filter((posts) => !posts.every(({ id }) => quoted.has(id)));
  const [topics, others] = [all.slice(0, MOST.topics), all.slice(MOST.topics, MOST.topics + MOST.leftOut)];
  const inWorker = poolFor(charactersIn({ passages: [...topics, ...others].flat() }));
  let lines = await inWorker('quote', { topics, others, scale: 1 }, signal);
  if (words) {
    const usual = countWords(lines.topics.map((steps) => steps[ANCHOR_STEP - 1]?.sentence).join('\n'));
    const fixed = [
      ...mentions.slice(0, MOST.forYou).map(({ post }) => mentionLine(post, '')),
      ...alerts.slice(0, MOST.apps).map((posts) => alertLine(posts, ANCHOR_STEP)),
    ];
    const scale = Math.min(2, (words - countWords(fixed.map(textOf).join('\n'))) / usual);
    lines = await inWorker('quote', { topics, others, scale }, signal);
  }
  return {
    writer: 'extractive',
    condensed: false,
    steps: Array.from({ length: STEP_COUNT }, (_, at) => ({
      lines: lines.topics.flatMap((steps) => steps[at] ?? []),
      unsupported: [],
    })),
    subjects: lines.subjects,
    cited: { forYou: [], all: [...quoted, ...[...topics, ...others].flat().map(({ id }) => id)] },
  };
}

async function measure(
  steps: DraftStep[],
  language: string,
  blank: Source,
  signal?: AbortSignal,
): Promise<Step[]> {
  const drafts = steps.map(({ lines }) => ({ missing: [], summary: lines.map(textOf).join('\n') }));
  const measured = await assess({ source: blank, language, drafts }, signal);
  return measured.steps.map((step, at) => {
    const { lines = [], ...verdict } = steps[at] ?? {};
    return { ...step, ...verdict, sources: lines };
  });
}

/** Five steps of a whole recap: what is for the reader, then the topics, then what apps posted. */
export async function writeRecap(outline: Outline, options: RecapOptions): Promise<Chain> {
  const { title, reader, model, focus, words, signal, language = outline.language } = options;
  const { conversations, alerts } = outline;
  if (language !== outline.language && !canWriteRecaps(model)) throw new Failure('cannot_translate');
  // The steps are measured last, so their language loads while they are written.
  startAnalysis(language);
  const blank: Source = {
    title,
    kind: 'conversation',
    passages: [],
    omitted: [],
    language: outline.language,
    words: outline.words,
  };
  const brief = { readerName: reader.name, language, focus, words, most: MOST };
  const { steps, subjects, cited, ...how } =
    canWriteRecaps(model) && conversations.length > 0
      ? await draftWithModel(
          { ...options, model, contextTokens: model.settings.contextTokens, blank, brief },
          outline,
          options.onWritten,
        )
      : await draftFromExcerpts(outline, options);

  // The model may pass over a mention that the reader has answered, but over no other.
  const missed = outline.mentions.filter(
    ({ post, isAnswered }) => !cited.forYou.includes(post.id) && !(isAnswered && how.writer === 'model'),
  );
  const whole = steps.map((step, at): DraftStep => {
    const written = step.lines.filter(({ section }) => section === 'forYou');
    const quoted = missed
      .slice(0, MOST.forYou - written.length)
      .map(({ post }) => mentionLine(post, reader.name));
    const fromApps = alerts.slice(0, MOST.apps).map((posts) => alertLine(posts, at + 1));
    return { ...step, lines: [...written, ...quoted, ...step.lines.slice(written.length), ...fromApps] };
  });

  const writtenForYou = steps[0]?.lines.filter(({ section }) => section === 'forYou').length ?? 0;
  const covered = new Set([...cited.all, ...missed.map(({ post }) => post.id)]);
  // A model that had room to name more subjects and didn't has covered them all, however code divides the talk.
  const mayHaveMore = how.condensed || subjects.length === MOST.leftOut;
  return {
    ...how,
    stage: 'final',
    language,
    unit: unitOf(language),
    layout: 'lines',
    steps: await measure(whole, language, blank, signal),
    leftOut: {
      subjects,
      mentions: Math.max(0, writtenForYou + missed.length - MOST.forYou),
      conversations: mayHaveMore
        ? conversations.filter(({ posts }) => !posts.some(({ id }) => covered.has(id))).length
        : 0,
      alerts: alerts.slice(MOST.apps).flat().length,
    },
  };
}
