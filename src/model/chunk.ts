import { z } from 'zod';
import type { Usage } from './completion.ts';

/** One event of a streamed reply, the same whichever server sent it. */
export interface Chunk {
  content: string;
  /** Whether it carried thinking, in a field or a part of its own. */
  thinking: boolean;
  refused: boolean;
  finish?: string;
  usage?: Usage;
}

/** Mistral sends a list of parts when its model reasons. */
const partsSchema = z.array(z.object({ type: z.string().optional(), text: z.string().nullish() }));

const usageSchema = z.object({
  prompt_tokens: z.number(),
  completion_tokens: z.number(),
  total_tokens: z.number().nullish(),
  prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
  /** DeepSeek's name for `cached_tokens`. */
  prompt_cache_hit_tokens: z.number().nullish(),
});

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: z
          .looseObject({ content: z.string().or(partsSchema).nullish(), refusal: z.string().nullish() })
          .nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  usage: usageSchema.nullish().catch(undefined),
});

export function parseChunk(event: unknown): Chunk {
  const { choices, usage } = chunkSchema.parse(event);
  const { delta, finish_reason } = choices?.[0] ?? {};
  const parts = Array.isArray(delta?.content) ? delta.content : [{ type: 'text', text: delta?.content }];
  const texts = parts.filter(({ type = 'text' }) => type === 'text');
  const hasThinkingField = Object.entries(delta ?? {}).some(
    ([name, value]) => /reasoning|thinking/.test(name) && String(value ?? '') !== '',
  );
  return {
    content: texts.map(({ text }) => text ?? '').join(''),
    thinking: hasThinkingField || texts.length < parts.length,
    refused: Boolean(delta?.refusal),
    finish: finish_reason || undefined,
    usage: usage ? toUsage(usage) : undefined,
  };
}

function toUsage(usage: z.infer<typeof usageSchema>): Usage {
  return {
    inputTokens: usage.prompt_tokens,
    // Gemini counts thinking only in the total.
    outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
    cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? undefined,
  };
}
