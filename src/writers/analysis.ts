import type { Draft, Step } from '../density/chain.ts';
import type { Claim, Excerpt, GroundedSentence } from '../density/citations.ts';
import type { Assessment } from '../density/rules.ts';
import { digestOf } from '../sources/digest.ts';
import { charactersIn } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { createPoolsBySize } from '../workers/pool.ts';
import type { AnalysisTasks } from './analysis-worker.ts';
import type { Target } from './target.ts';

export interface SourceTaskInput {
  source: Source;
  /** The summary's language. */
  language: string;
}

export interface Revision {
  steps: Step[];
  /** What each step says after the check. */
  summaries: string[];
}

export interface ExcerptQuery {
  sentences: string[];
  /** How many matches each sentence may have, not counting their neighbours. */
  count: number;
}

/** A task's input as it travels. The source stays behind if its thread should have it already. */
export type Sent<Input> = Omit<Input, 'source'> & { key: string; source?: Source };

type SourceTask = 'prepare' | 'assess' | 'revise' | 'ground' | 'excerpts' | 'keyEntities';
type Result<Name extends SourceTask> = NonNullable<Awaited<ReturnType<AnalysisTasks[Name]>>>['result'];

// By characters: an article, a report, a book. No more threads than that, since each holds its own dictionaries
// (200 MB for Japanese).
const poolFor = createPoolsBySize<AnalysisTasks>('writers/analysis-worker.js', [50_000, 500_000], {
  timeoutMs: 60_000,
  heapMb: 1024,
});

const sent = new WeakSet<Source['passages']>();

/**
 * An abort ends the wait but not the task. Stopping the thread would throw away the dictionaries and indexes that
 * other requests are using.
 */
function untilAborted<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    work()
      .finally(() => signal?.removeEventListener('abort', abort))
      .then(resolve, reject);
  });
}

/** Sends a source with its first task only, and again if its thread has forgotten it since. */
function run<Name extends SourceTask>(
  task: Name,
  { source, ...rest }: SourceTaskInput,
  signal?: AbortSignal,
): Promise<Result<Name>> {
  const pool = poolFor(charactersIn(source));
  const input = { ...rest, key: JSON.stringify([source.title, source.language, digestOf(source)]) };
  const send = (given: Sent<SourceTaskInput>) => pool<SourceTask>(task, given);
  return untilAborted(async () => {
    const wasSent = sent.has(source.passages);
    sent.add(source.passages);
    const answer = (wasSent && (await send(input))) || (await send({ ...input, source }));
    return answer?.result as Result<Name>;
  }, signal);
}

/** Starts a thread while a source is still being read. If that fails, the first real task will say so. */
export function startAnalysis(likelyLanguage?: string): void {
  poolFor(0)('start', likelyLanguage).catch(() => {});
}

/** Loads the language and indexes the source, so that the first `assess` is as quick as the rest. */
export function prepare(input: SourceTaskInput, signal?: AbortSignal): Promise<void> {
  return run('prepare', input, signal);
}

/** Measures the drafts against their source and applies the three rules. */
export function assess(
  input: SourceTaskInput & { drafts: Draft[] },
  signal?: AbortSignal,
): Promise<Assessment> {
  return run('assess', input, signal);
}

/** Measures again the steps whose summaries changed. */
export function revise(input: SourceTaskInput & Revision, signal?: AbortSignal): Promise<Step[]> {
  return run('revise', input, signal);
}

/** Checks each claim's names and numbers, and quotes the source sentences behind it. */
export function ground(
  input: SourceTaskInput & { claims: Claim[] },
  signal?: AbortSignal,
): Promise<GroundedSentence[]> {
  return run('ground', input, signal);
}

/** For each sentence, the source sentences likeliest to bear on it, best first. */
export function excerpts(input: SourceTaskInput & ExcerptQuery, signal?: AbortSignal): Promise<Excerpt[][]> {
  return run('excerpts', input, signal);
}

/** The source's most important names and numbers as spelled there, best first, from all over the text. */
export function keyEntities(
  input: SourceTaskInput & { count: number },
  signal?: AbortSignal,
): Promise<string[]> {
  return run('keyEntities', input, signal);
}

/** Parts of at most `maxCharacters` that join to give the text. */
export function splitText(
  input: { text: string; maxCharacters: number },
  signal?: AbortSignal,
): Promise<string[]> {
  return untilAborted(() => poolFor(input.text.length)('splitText', input), signal);
}

/** A chain made of the source's own sentences. */
export function extract(input: { source: Source; target: Target }, signal?: AbortSignal): Promise<Step[]> {
  return untilAborted(() => poolFor(charactersIn(input.source))('extract', input), signal);
}
