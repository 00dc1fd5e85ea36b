import type { ErrorReply, ModelRequest, Reply } from '../support/model-server.ts';

/** How a server is reported to behave, given the answer that its model has in mind. */
type Provider = (request: ModelRequest, text: string) => Reply;

const refuse = (message: string, param?: string): ErrorReply => ({ status: 400, error: { message, param } });
const formatOf = ({ body }: ModelRequest): string => JSON.stringify(body.response_format ?? {});
const limitOf = ({ body }: ModelRequest): number => Number(body.max_tokens ?? body.max_completion_tokens);

export const geminiError = (code: number, message: string): ErrorReply => ({
  status: code,
  body: [{ error: { code, message, status: 'INVALID_ARGUMENT' } }],
});

export const openRouterError = (raw?: string): ErrorReply => ({
  status: 400,
  body: { error: { message: 'Provider returned error', code: 400, metadata: { raw } } },
});

/** Thinks for 3,000 tokens, which count against the output limit. */
function afterThinking(request: ModelRequest, text: string, deltas: object[] = []): Reply {
  return limitOf(request) > 3000 ? { deltas, text } : { deltas, text: '', finishReason: 'length' };
}

export const PROVIDERS: Record<string, Provider> = {
  'OpenAI, with a model that must reason': (request, text) => {
    const { reasoning_effort, max_tokens, temperature } = request.body;
    if (max_tokens)
      return refuse("'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.");
    if (reasoning_effort !== 'low')
      return refuse(
        "Unsupported value: 'reasoning_effort' does not support 'none' with this model.",
        'reasoning_effort',
      );
    if (temperature) return refuse("Unsupported parameter: 'temperature'.", 'temperature');
    return afterThinking(request, text);
  },
  'Azure, with a model that can’t reason': (request, text) => {
    if (request.body.reasoning_effort)
      return refuse('Unrecognized request argument supplied: reasoning_effort');
    // A reply that isn't a refusal, so that stepping down can't hide a schema that strict mode would refuse.
    return formatOf(request).includes('prefixItems') ? { status: 405 } : text;
  },
  'OpenRouter, with a provider that has no schemas': (request, text) =>
    formatOf(request).includes('json_schema') ? openRouterError() : text,
  'Gemini, with a model that always thinks': (request, text) =>
    request.body.reasoning_effort === 'none'
      ? geminiError(400, 'Budget 0 is invalid. This model only works in thinking mode.')
      : afterThinking(request, text),
  'Anthropic, which ignores the format': (_, text) => `Here it is:\n\`\`\`json\n${text}\n\`\`\``,
  'Groq, which streams no JSON': ({ body }, text) =>
    body.response_format ? refuse('response_format does not support streaming') : text,
  'Ollama, which thinks unless told not to': ({ body }, text) =>
    body.reasoning_effort === 'none'
      ? text
      : { deltas: [{ reasoning: 'Hmm.' }], text: '', finishReason: 'length' },
  'DeepSeek, which thinks regardless and caps the limit': (request, text) =>
    limitOf(request) > 8192
      ? refuse('Invalid max_tokens value, the valid range of max_tokens is [1, 8192]')
      : afterThinking(request, text, [{ reasoning_content: 'Hmm.' }]),
  'Mistral, with parts and errors of its own': ({ body }, text) => {
    const detail = [
      { type: 'extra_forbidden', loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' },
    ];
    if (body.stream_options) return { status: 422, body: { object: 'error', message: { detail } } };
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hmm.' }] };
    return { deltas: [{ content: [thinking] }, { content: [{ type: 'text', text }] }], text: '' };
  },
  'a server that leaves thinking in the text': (_, text) =>
    `<think>I could say {"steps": []}.</think>\n${text}`,
  'a server whose template opens the thinking': (_, text) =>
    `I could say {"steps": []}.\n</think>\n\n${text}`,
};
