import type { Draft, Step } from '../density/chain.ts';
import type { Claim, Excerpt, GroundedSentence } from '../density/citations.ts';
import type { Assessment } from '../density/rules.ts';
import type { Source } from '../sources/source.ts';
import { createPool, type Pool } from '../workers/pool.ts';
import type { AnalysisTasks } from './analysis-worker.ts';
import type { Target } from './target.ts';

export interface Subject {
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

// One thread, since each would hold its own dictionaries (200 MB for Japanese) and its own indexes.
const pool = createPool<AnalysisTasks>('writers/analysis-worker.js', {
  threads: 1,
  timeoutMs: 60_000,
  heapMb: 1024,
});

/**
 * An abort ends the wait but not the task. Tasks are short, and stopping the thread would throw away the
 * dictionaries and indexes that other requests are using.
 */
const run: Pool<AnalysisTasks> = (task, input, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    pool(task, input)
      .finally(() => signal?.removeEventListener('abort', abort))
      .then(resolve, reject);
  });

/** Starts the thread while a source is still being read. If that fails, the first real task will say so. */
export function startAnalysis(): void {
  run('start', undefined).catch(() => {});
}

/** Loads the language and indexes the source, so that the first `assess` is as quick as the rest. */
export function prepare(input: Subject, signal?: AbortSignal): Promise<void> {
  return run('prepare', input, signal);
}

/** Measures the drafts against their source and applies the three rules. */
export function assess(input: Subject & { drafts: Draft[] }, signal?: AbortSignal): Promise<Assessment> {
  return run('assess', input, signal);
}

/** Measures again the steps whose summaries changed. */
export function revise(input: Subject & Revision, signal?: AbortSignal): Promise<Step[]> {
  return run('revise', input, signal);
}

/** Checks each claim's names and numbers, and quotes the source sentences behind it. */
export function ground(
  input: Subject & { claims: Claim[] },
  signal?: AbortSignal,
): Promise<GroundedSentence[]> {
  return run('ground', input, signal);
}

/** For each sentence, the source sentences likeliest to bear on it, best first. */
export function excerpts(input: Subject & ExcerptQuery, signal?: AbortSignal): Promise<Excerpt[][]> {
  return run('excerpts', input, signal);
}

/** The source's most important names and numbers as spelled there, best first, from all over the text. */
export function keyEntities(input: Subject & { count: number }, signal?: AbortSignal): Promise<string[]> {
  return run('keyEntities', input, signal);
}

/** Parts of at most `maxCharacters` that join to give the text. */
export function splitText(
  input: { text: string; maxCharacters: number },
  signal?: AbortSignal,
): Promise<string[]> {
  return run('splitText', input, signal);
}

/** A chain made of the source's own sentences. */
export function extract(input: { source: Source; target: Target }, signal?: AbortSignal): Promise<Step[]> {
  return run('extract', input, signal);
}
