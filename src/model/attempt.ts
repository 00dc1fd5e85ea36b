import type OpenAI from 'openai';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import type { CompletionRequest, Reply, Usage } from './completion.ts';
import { estimatePrompt, estimateTokens, wasCut } from './tokens.ts';

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: z.looseObject({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(undefined),
});

/** Far more than any tokenizer packs into a token. It ends a reply from a server that ignores the token limit. */
const RUNAWAY_CHARACTERS_A_TOKEN = 16;

export interface Attempt {
  client: OpenAI;
  body: ChatCompletionCreateParamsStreaming;
  request: CompletionRequest;
  silenceMs: number;
  /** Receives what the attempt cost, if the server took it on. */
  spend: (usage: Usage) => void;
}

/**
 * Streams one HTTP request. The SDK's timeout doesn't cover the body, and its stream ends quietly when aborted or
 * cut, so this keeps its own timer and insists on a finish reason.
 */
export async function* attempt({ client, body, request, silenceMs, spend }: Attempt): AsyncGenerator<Reply> {
  const stop = new AbortController();
  const abort = (): void => stop.abort(request.signal?.reason);
  const watch = (): NodeJS.Timeout => setTimeout(() => stop.abort(new Failure('model_stalled')), silenceMs);
  request.signal?.throwIfAborted();
  request.signal?.addEventListener('abort', abort);
  let timer = watch();
  let accepted = false;
  let text = '';
  let finish: string | undefined;
  let usage: Usage | undefined;

  try {
    const chunks = await client.chat.completions.create(body, { signal: stop.signal });
    accepted = true;
    for await (const raw of chunks) {
      const chunk = chunkSchema.parse(raw);
      const { delta, finish_reason } = chunk.choices?.[0] ?? {};
      if (chunk.usage)
        usage = { inputTokens: chunk.usage.prompt_tokens, outputTokens: chunk.usage.completion_tokens };
      if (delta?.refusal) throw new Failure('model_refused');
      finish = finish_reason || finish;
      // Reasoning, under any name, is a sign of life. An empty keep-alive is not.
      if (!Object.entries(delta ?? {}).some(([key, value]) => key !== 'role' && value)) continue;
      clearTimeout(timer);
      text += delta?.content ?? '';
      if (delta?.content) yield { text, truncated: false };
      timer = watch();
      if (text.length > request.maxTokens * RUNAWAY_CHARACTERS_A_TOKEN) {
        finish = 'length';
        break;
      }
    }
  } catch (error) {
    // After the finish reason only the token counts can be lost.
    if (!finish) throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener('abort', abort);
    if (accepted)
      spend(usage ?? { inputTokens: estimatePrompt(request.messages), outputTokens: estimateTokens(text) });
  }

  request.signal?.throwIfAborted();
  if (!finish || finish === 'error') throw stop.signal.reason ?? new Failure('model_interrupted');
  if (finish === 'content_filter') throw new Failure('model_filtered');
  if (usage && wasCut(request.messages, usage.inputTokens)) throw new Failure('model_context');
  if (finish === 'length') yield { text, truncated: true };
}
