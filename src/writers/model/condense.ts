import PQueue from 'p-queue';
import { Failure } from '../../failure.ts';
import { estimatePrompt, estimateTokens, MOST_TOKENS_A_CHARACTER } from '../../model/tokens.ts';
import { splitText } from '../analysis.ts';
import { roomForSource } from './budget.ts';
import type { Job } from './job.ts';
import { notesMessages } from './prompt.ts';
import { withoutThinking } from './reply.ts';

const MAX_NOTES_CALLS = 1000;

const PARALLEL_CALLS = 4;
const LONGEST_NOTES = 2000;
/** Generous, so that notes in any language end before their token limit does. */
const TOKENS_A_WORD = 2.5;
/** Parts are packed from pieces of at most this share of a part, so each but the last is fuller than the rest. */
const PIECE_SHARE = 0.2;

interface Round {
  partTokens: number;
  notesTokens: number;
}

/** Refuses a source whose notes could take more calls than the limit. */
export function checkCalls({
  text,
  contextTokens,
  target,
}: Pick<Job, 'text' | 'contextTokens' | 'target'>): void {
  const room = roomForSource(contextTokens, target);
  let calls = 0;
  for (let tokens = estimateTokens(text); tokens > room; ) {
    const { partTokens, notesTokens } = planRound(tokens, room, contextTokens);
    const parts = Math.ceil(tokens / (partTokens * (1 - PIECE_SHARE)));
    calls += parts;
    if (calls > MAX_NOTES_CALLS) throw new Failure('model_source_too_long', { calls: MAX_NOTES_CALLS });
    tokens = parts * notesTokens;
  }
}

/** The text itself if it fits the model's window; else notes on its parts, in order, condensed until they fit. */
export async function condense(job: Job): Promise<string> {
  const room = roomForSource(job.contextTokens, job.target);
  let { text } = job;
  let calls = 0;
  for (let tokens = estimateTokens(text); tokens > room; ) {
    const round = planRound(tokens, room, job.contextTokens);
    const parts = await splitParts(job, text, round.partTokens);
    calls += parts.length;
    if (calls > MAX_NOTES_CALLS) throw new Failure('model_source_too_long', { calls: MAX_NOTES_CALLS });
    text = (await takeAllNotes(job, parts, round.notesTokens)).join('\n\n');
    const before = tokens;
    tokens = estimateTokens(text);
    if (tokens >= before) throw new Failure('model_malformed');
  }
  return text;
}

function planRound(tokens: number, room: number, contextTokens: number): Round {
  const notesTokens = Math.floor(Math.min(contextTokens / 10, room / 2, LONGEST_NOTES));
  const largest = contextTokens - notesTokens - estimatePrompt(notesMessages('', notesTokens));
  // A source that is only a little too long is split anyway, as several sets of notes keep more than one.
  const fewestParts = Math.min(PARALLEL_CALLS, Math.floor(room / notesTokens));
  return {
    partTokens: Math.min(largest, Math.ceil(tokens / fewestParts / (1 - PIECE_SHARE)) + 1),
    notesTokens,
  };
}

async function splitParts({ signal }: Job, text: string, partTokens: number): Promise<string[]> {
  const maxCharacters = Math.floor((partTokens * PIECE_SHARE) / MOST_TOKENS_A_CHARACTER);
  const parts: string[] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const piece of await splitText({ text, maxCharacters }, signal)) {
    const tokens = estimateTokens(piece);
    const fits = filled + tokens <= partTokens;
    parts.push(fits ? parts.pop() + piece : piece);
    filled = fits ? filled + tokens : tokens;
  }
  return parts;
}

/** One failure ends the other calls, since a summary must not silently miss a part. */
async function takeAllNotes(job: Job, parts: string[], maxTokens: number): Promise<string[]> {
  const failed = new AbortController();
  const queue = new PQueue({ concurrency: PARALLEL_CALLS });
  const notes = await queue.addAll(
    parts.map((part) => async (): Promise<string> => {
      if (failed.signal.aborted) return '';
      const signal = AbortSignal.any(job.signal ? [job.signal, failed.signal] : [failed.signal]);
      return takeNotes({ ...job, signal }, part, maxTokens).catch((error) => {
        failed.abort(error);
        return '';
      });
    }),
  );
  failed.signal.throwIfAborted();
  return notes;
}

async function takeNotes({ model, signal, onCall }: Job, part: string, maxTokens: number): Promise<string> {
  const { text, truncated } = await model.complete({
    messages: notesMessages(part, Math.round(maxTokens / TOKENS_A_WORD)),
    maxTokens,
    signal,
    onUsage: (usage) => onCall?.({ purpose: 'notes', ...usage }),
  });
  const notes = withoutThinking(text).trim();
  if (!notes) throw new Failure(truncated ? 'model_length' : 'model_malformed');
  return notes;
}
