import type { Chain } from '../density/chain.ts';
import type { CompletionRequest } from '../model/completion.ts';
import type { Source } from '../sources/source.ts';

/** One model call, reported when it ends, however it ends. */
export interface CallReport {
  purpose: 'chain' | 'repair' | 'notes' | 'check' | 'answer';
  inputTokens: number;
  outputTokens: number;
}

export interface WriteOptions {
  /** The summary's language, as an ISO 639-1 code. The source's by default. */
  language?: string;
  /** The length of each step, in words. By default 80, or less for a short source. */
  words?: number;
  /** What the summary should be about, in the asker's words. */
  focus?: string;
  /** Ends the chain at step 3, for a reader who will see no other. */
  endsAtAnchor?: boolean;
  signal?: AbortSignal;
  onCall?: (report: CallReport) => void;
}

export interface Writer {
  /** Names everything, besides source and options, that decides a chain: writer, model, prompts and rules. */
  fingerprint: string;
  /** Throws the `Failure` that `write` would start with, if any, without spending anything. */
  check(source: Source, options: WriteOptions): void;
  /** Yields the chain as it grows, ending with a `final` one, or throws a `Failure`. */
  write(source: Source, options: WriteOptions): AsyncGenerator<Chain>;
}

/** A language that was asked for, else the `usual` one. That gives way, as `untranslated`, where nothing can translate. */
export function languageFor(
  source: Pick<Source, 'language'>,
  asked: string | undefined,
  usual: string | undefined,
  canTranslate: boolean,
): { language?: string; untranslated?: string } {
  if (asked || canTranslate || usual === source.language) return { language: asked ?? usual };
  return { untranslated: usual };
}

/** Lets the caller abort a call, and tells it what the call cost. */
export function tracking(
  { signal, onCall }: Pick<WriteOptions, 'signal' | 'onCall'>,
  purpose: CallReport['purpose'],
): Pick<CompletionRequest, 'signal' | 'onUsage'> {
  return { signal, onUsage: (usage) => onCall?.({ purpose, ...usage }) };
}

/** Follows a writer to its `final` chain. `onGrowth` hears of each one before that. */
export async function finalChain(
  chains: AsyncIterable<Chain>,
  onGrowth?: (chain: Chain) => void,
): Promise<Chain> {
  for await (const chain of chains) {
    if (chain.stage === 'final') return chain;
    onGrowth?.(chain);
  }
  throw new Error('The writer ended without a final chain');
}
