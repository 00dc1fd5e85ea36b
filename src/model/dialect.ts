import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { CompletionRequest } from './completion.ts';
import { isOpenAi, type ModelSettings } from './settings.ts';
import { estimatePrompt } from './tokens.ts';

/** What a server accepts. It starts as a guess from the address, and the server's refusals correct it. */
export interface Dialect {
  /** Ollama knows only the first name, and OpenAI's reasoning models only the second. */
  limit: 'max_tokens' | 'max_completion_tokens';
  effort: 'none' | 'low' | 'unset';
  /** What is added to the output limit, since thinking counts against it. */
  thinkingTokens: number;
  format: 'json_schema' | 'json_object' | 'unset';
  temperature: boolean;
  streamOptions: boolean;
  store: boolean;
}

export type Body = ChatCompletionCreateParamsStreaming;

export const THINKING_TOKENS = { usual: 8000, least: 3000 };

export function firstDialect(baseUrl: string | undefined): Dialect {
  const openAi = isOpenAi(baseUrl);
  return {
    limit: openAi ? 'max_completion_tokens' : 'max_tokens',
    effort: 'none',
    thinkingTokens: 0,
    format: 'json_schema',
    temperature: true,
    streamOptions: true,
    store: openAi,
  };
}

export function toBody(settings: ModelSettings, request: CompletionRequest, dialect: Dialect): Body {
  const { messages, maxTokens, format, temperature } = request;
  const body: Body = { model: settings.model, messages, stream: true };
  const spare = settings.contextTokens - estimatePrompt(messages) - maxTokens;
  body[dialect.limit] = maxTokens + Math.min(dialect.thinkingTokens, Math.max(spare, THINKING_TOKENS.least));
  if (dialect.effort !== 'unset') body.reasoning_effort = dialect.effort;
  if (dialect.temperature) body.temperature = temperature;
  if (dialect.streamOptions) body.stream_options = { include_usage: true };
  if (dialect.store) body.store = false;
  if (format && dialect.format === 'json_object') body.response_format = { type: 'json_object' };
  if (format && dialect.format === 'json_schema') {
    const { name, schema } = format;
    body.response_format = { type: 'json_schema', json_schema: { name, schema, strict: true } };
  }
  return body;
}
