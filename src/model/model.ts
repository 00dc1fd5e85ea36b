import { setTimeout as sleep } from 'node:timers/promises';
import type OpenAI from 'openai';
import { z } from 'zod';
import { attempt } from './attempt.ts';
import { createClient } from './client.ts';
import type { CompletionRequest, Reply, Usage } from './completion.ts';
import { diagnose } from './errors.ts';
import { blamedFeature, type Feature, toParameters } from './parameters.ts';
import type { ModelSettings } from './settings.ts';

/** Each method throws a `Failure`, or the signal's reason when aborted. */
export interface Model {
  readonly settings: ModelSettings;
  /** Yields the reply as it grows. An empty reply announces a retry, which starts the text over. */
  stream(request: CompletionRequest): AsyncGenerator<Reply>;
  complete(request: CompletionRequest): Promise<Reply>;
  /** Spends a few tokens to show that address, key, quota and model all work. */
  probe(signal?: AbortSignal): Promise<{ shutdownDate?: string }>;
}

const RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
/** Past this, a person is better served by a message and a Retry button. */
const LONGEST_WAIT_MS = 30_000;

const EMPTY: Reply = { text: '', truncated: false };

const listingSchema = z.array(
  z.object({ id: z.string(), shutdown_date: z.iso.date().optional().catch(undefined) }),
);

export function createModel(settings: ModelSettings): Model {
  const rejected = new Set<Feature>();
  let loading: Promise<OpenAI> | undefined;
  const connect = (): Promise<OpenAI> => (loading ??= createClient(settings));

  async function* stream(request: CompletionRequest): AsyncGenerator<Reply> {
    const client = await connect();
    const total: Usage = { inputTokens: 0, outputTokens: 0 };
    const spend = (usage: Usage): void => {
      total.inputTokens += usage.inputTokens;
      total.outputTokens += usage.outputTokens;
    };
    try {
      for (let retries = 0; ; ) {
        const left = new Set(rejected);
        const body = toParameters(settings, request, left);
        try {
          return yield* attempt({ client, body, request, silenceMs: settings.silenceMs, spend });
        } catch (error) {
          request.signal?.throwIfAborted();
          const { failure, complaint, waitMs } = await diagnose(error, settings.model);
          const feature = blamedFeature(complaint, settings, request, left);
          if (feature) {
            rejected.add(feature);
            continue;
          }
          const delay = waitMs ?? FIRST_BACKOFF_MS * 4 ** retries * (1 + Math.random());
          if (!failure.retryable || retries++ === RETRIES || delay > LONGEST_WAIT_MS) throw failure;
          yield EMPTY;
          await sleep(delay, undefined, { signal: request.signal }).catch(() =>
            request.signal?.throwIfAborted(),
          );
        }
      }
    } finally {
      request.onUsage?.(total);
    }
  }

  async function complete(request: CompletionRequest): Promise<Reply> {
    let last = EMPTY;
    for await (last of stream(request));
    return last;
  }

  async function probe(signal?: AbortSignal): Promise<{ shutdownDate?: string }> {
    await complete({ messages: [{ role: 'user', content: 'Say OK.' }], maxTokens: 16, signal });
    // Not every server or key can list models, and the call above has shown all that matters.
    const page = await (await connect()).models.list({ signal }).catch(() => undefined);
    signal?.throwIfAborted();
    const listed = listingSchema.safeParse(page?.data).data?.find(({ id }) => id === settings.model);
    return listed?.shutdown_date ? { shutdownDate: listed.shutdown_date } : {};
  }

  return { settings, stream, complete, probe };
}
