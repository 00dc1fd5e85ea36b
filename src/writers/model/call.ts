import { type Draft, STEP_COUNT } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Message } from '../../model/completion.ts';
import { replyTokens } from './budget.ts';
import { type ReplyShape, replyFormat } from './format.ts';
import type { Job } from './job.ts';
import { readDrafts } from './reply.ts';

const MAX_CALLS = 3;
const TEMPERATURE = 0.7;

export interface ChainRequest extends ReplyShape {
  messages: Message[];
}

/** The calls that one chain may make. */
export interface Calls {
  anyLeft(): boolean;
  anyFailed(): boolean;
  /**
   * Yields a call's drafts so far each time one closes. No drafts means that the call is about to start over.
   * A reply without a single step is a `Failure`.
   */
  stream(request: ChainRequest): AsyncGenerator<Draft[]>;
  /** What a call gave before it ended, failed or had `enough` steps, for calls that can only improve a chain. */
  salvage(request: ChainRequest, enough?: number): Promise<Draft[]>;
}

export function createCalls(job: Job): Calls {
  const { model, contextTokens, target, signal, onCall } = job;
  let made = 0;
  let failed = false;

  async function* streamDrafts({ messages, sentences, choices }: ChainRequest): AsyncGenerator<Draft[]> {
    const purpose = made++ === 0 ? 'chain' : 'repair';
    let drafts: Draft[] = [];
    let truncated = false;
    let read = 0;
    for await (const reply of model.stream({
      messages,
      format: replyFormat({ sentences, choices }, target.language, job.text),
      maxTokens: replyTokens(contextTokens, messages, target, choices.length),
      temperature: TEMPERATURE,
      signal,
      onUsage: (usage) => onCall?.({ purpose, ...usage }),
    })) {
      const fresh = reply.text.slice(read);
      read = reply.text.length;
      truncated = reply.truncated;
      // Most tokens are mere words, which can't close a step.
      if (/^[\p{L}\p{N} ]+$/u.test(fresh)) continue;
      const before = drafts.length;
      drafts = readDrafts(reply.text);
      if (drafts.length !== before) yield drafts;
    }
    if (drafts.length === 0) throw new Failure(truncated ? 'model_length' : 'model_malformed');
  }

  async function* stream(request: ChainRequest): AsyncGenerator<Draft[]> {
    try {
      yield* streamDrafts(request);
    } catch (error) {
      failed = true;
      throw error;
    }
  }

  async function salvage(request: ChainRequest, enough = STEP_COUNT + 1): Promise<Draft[]> {
    let most: Draft[] = [];
    try {
      for await (const drafts of stream(request)) {
        if (drafts.length >= most.length) most = drafts;
        if (most.length >= enough) break;
      }
    } catch (error) {
      modelFailure(job, error);
    }
    return most;
  }

  return { anyLeft: () => made < MAX_CALLS, anyFailed: () => failed, stream, salvage };
}

/** Returns an error that a chain may outlive. An abort, whatever its reason, or a bug is thrown again. */
export function modelFailure({ signal }: Job, error: unknown): Failure {
  signal?.throwIfAborted();
  if (error instanceof Failure) return error;
  throw error;
}
