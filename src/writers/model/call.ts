import type { Draft } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Message } from '../../model/completion.ts';
import { replyTokens } from './budget.ts';
import type { Job } from './job.ts';
import { readDrafts, replyFormat } from './reply.ts';

export interface ChainRequest {
  purpose: 'chain' | 'repair';
  messages: Message[];
  /** How many steps the messages ask for. */
  steps: number;
}

/**
 * Makes one call, and yields its drafts so far each time one closes. No drafts means that the call is about to start
 * over. A reply without a single step is a `Failure`.
 */
export async function* streamDrafts(
  job: Job,
  { purpose, messages, steps }: ChainRequest,
): AsyncGenerator<Draft[]> {
  let drafts: Draft[] = [];
  let truncated = false;
  for await (const reply of job.model.stream({
    messages,
    format: replyFormat(steps),
    maxTokens: replyTokens(job.contextTokens, messages, job.target, steps),
    signal: job.signal,
    onUsage: (usage) => job.onCall?.({ purpose, ...usage }),
  })) {
    const before = drafts.length;
    drafts = readDrafts(reply.text);
    truncated = reply.truncated;
    if (drafts.length !== before) yield drafts;
  }
  if (drafts.length === 0) throw new Failure(truncated ? 'model_length' : 'model_malformed');
}

/** The drafts that a call gave before it ended or failed, for calls that can only improve on what there is. */
export async function salvage(job: Job, call: AsyncGenerator<Draft[]>): Promise<Draft[]> {
  let most: Draft[] = [];
  try {
    for await (const drafts of call) if (drafts.length >= most.length) most = drafts;
  } catch (error) {
    job.signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
  }
  return most;
}
