import { setTimeout as sleep } from 'node:timers/promises';
import type OpenAI from 'openai';
import { z } from 'zod';
import type { FailureCode } from '../phrases/failures.ts';
import { attempt } from './attempt.ts';
import { type Budget, NOTHING } from './budget.ts';
import { createClient } from './client.ts';
import type { Completion, CompletionRequest, Usage } from './completion.ts';
import { firstDialect } from './dialect.ts';
import { diagnose } from './errors.ts';
import { negotiate } from './negotiation.ts';
import type { ModelSettings } from './settings.ts';
import { estimatePrompt } from './tokens.ts';

/**
 * Each method throws a `Failure`, or the signal's reason when aborted.
 *
 * A prompt that is too long is `model_context`, in one of two ways. A server that refuses it does so before any text,
 * and `values.window` is its window if it states one. A server that cuts it and answers anyway is found out only
 * after the whole reply has been yielded, and only then is there a `values.kept`: the tokens that it read.
 */
export interface Model {
  readonly settings: ModelSettings;
  /**
   * Yields the reply as it grows, without the model's thinking. A text shorter than the last means "start over":
   * the call is being repeated, or what came so far turned out to be thinking. That text is always empty.
   */
  stream(request: CompletionRequest): AsyncGenerator<Completion>;
  complete(request: CompletionRequest): Promise<Completion>;
  /** Throws at once if the budget has no room for work of this size, so that none is spent on half of it. */
  afford(tokens: number): Promise<void>;
  /** The same model, with each attempt booked to a budget before it is sent. */
  within(budget: Budget): Model;
  /** Spends a few tokens to show that address, key, quota and model all work. */
  probe(signal?: AbortSignal): Promise<{ shutdownDate?: string }>;
}

/** Faults that tend to pass by themselves. Whether a person is offered Retry is a separate matter. */
export const PASSING = new Set<FailureCode>([
  'model_unreachable',
  'model_unavailable',
  'model_stalled',
  'model_interrupted',
  'model_rate_limited',
]);
const RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
/** Past this, a person is better served by a message and a Retry button. */
const LONGEST_WAIT_MS = 30_000;

/** A call's deadline, as a multiple of the silence allowed. Waiting to retry doesn't count. */
const DEADLINE_IN_SILENCES = 10;

const EMPTY: Completion = { text: '', truncated: false };

const listingSchema = z.array(
  z.object({ id: z.string(), shutdown_date: z.iso.date().optional().catch(undefined) }),
);

/** `onComplaint` hears the server's own words when a call fails. They can quote the source, so only `doctor` listens. */
export function createModel(settings: ModelSettings, onComplaint?: (complaint: string) => void): Model {
  const { silenceMs } = settings;
  let accepted = firstDialect(settings.baseUrl);
  let loading: Promise<OpenAI> | undefined;
  const connect = (): Promise<OpenAI> => (loading ??= createClient(settings));

  async function* stream(request: CompletionRequest, budget?: Budget): AsyncGenerator<Completion> {
    const total: Usage = { inputTokens: 0, outputTokens: 0 };
    try {
      yield* attempts(request, budget, ({ inputTokens, outputTokens, cachedTokens }) => {
        total.inputTokens += inputTokens;
        total.outputTokens += outputTokens;
        if (cachedTokens) total.cachedTokens = (total.cachedTokens ?? 0) + cachedTokens;
      });
    } finally {
      request.onUsage?.(total);
    }
  }

  async function* attempts(
    request: CompletionRequest,
    budget: Budget | undefined,
    spend: (usage: Usage) => void,
  ): AsyncGenerator<Completion> {
    const client = await connect();
    const { signal } = request;
    const first = accepted;
    const negotiation = negotiate(settings, request, first);
    let deadline = performance.now() + DEADLINE_IN_SILENCES * silenceMs;

    for (let retries = 0; ; ) {
      const { dialect, body } = negotiation;
      const settle = await budget?.reserve({
        inputTokens: estimatePrompt(request.messages),
        outputTokens: request.maxTokens,
      });
      let cost = NOTHING;
      const noteCost = (usage: Usage): void => {
        cost = usage;
        spend(usage);
      };
      let text = '';
      try {
        for await (const progress of attempt({
          client,
          body,
          request,
          silenceMs,
          deadline,
          spend: noteCost,
        })) {
          // Only a dialect that has worked is kept, or one bad request would weaken all later ones.
          if (dialect !== first) accepted = dialect;
          if (progress.spentOnThinking && negotiation.makeRoomToThink()) break;
          text = progress.text;
          yield { text, truncated: progress.truncated };
        }
        if (negotiation.dialect === dialect) return;
        if (text) yield EMPTY;
      } catch (error) {
        signal?.throwIfAborted();
        const { failure, complaint, negotiable, waitMs } = await diagnose(error, settings);
        if (negotiable && !text && negotiation.stepDown(complaint)) continue;
        const delay = waitMs ?? FIRST_BACKOFF_MS * 4 ** retries * (1 + Math.random());
        if (!PASSING.has(failure.code) || retries++ === RETRIES || delay > LONGEST_WAIT_MS) {
          if (complaint) onComplaint?.(complaint);
          throw failure;
        }
        yield EMPTY;
        await sleep(delay, undefined, { signal }).catch(() => signal?.throwIfAborted());
        deadline += delay;
      } finally {
        await settle?.(cost);
      }
    }
  }

  async function complete(request: CompletionRequest, budget?: Budget): Promise<Completion> {
    let last = EMPTY;
    for await (last of stream(request, budget));
    return last;
  }

  async function probe(signal?: AbortSignal): Promise<{ shutdownDate?: string }> {
    await complete({ messages: [{ role: 'user', content: 'Say OK.' }], maxTokens: 16, signal });
    // Not every server or key can list models, and the call above has shown all that matters.
    const listing = AbortSignal.any([AbortSignal.timeout(silenceMs), ...(signal ? [signal] : [])]);
    const page = await (await connect()).models.list({ signal: listing }).catch(() => undefined);
    signal?.throwIfAborted();
    const listed = listingSchema.safeParse(page?.data).data?.find(({ id }) => id === settings.model);
    return listed?.shutdown_date ? { shutdownDate: listed.shutdown_date } : {};
  }

  const within = (budget?: Budget): Model => ({
    settings,
    stream: (request) => stream(request, budget),
    complete: (request) => complete(request, budget),
    afford: async (tokens) => budget?.afford(tokens),
    within,
    probe,
  });
  return within();
}
