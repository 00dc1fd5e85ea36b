import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { CompletionRequest, Format } from './completion.ts';
import { isOpenAi, type ModelSettings } from './settings.ts';

/** What a request can do without, with the words by which servers name each when they reject it. */
const FEATURES = {
  max_tokens:
    /max_(completion_)?tokens\W.{0,60}(support|instead|permitted)|(unsupported|unknown|unrecognized).{0,60}max_(completion_)?tokens/is,
  reasoning_effort: /reasoning/i,
  temperature: /temperature/i,
  stream_options: /stream_options|include_usage/i,
  store: /\bstore\b/i,
  json_schema: /response_format|schema|grammar|structured/i,
  json_object: /response_format|json_object|json mode/i,
};

export type Feature = keyof typeof FEATURES;

interface Form {
  feature: Feature;
  responseFormat: ChatCompletionCreateParamsStreaming['response_format'];
}

/** `max_completion_tokens` counts reasoning too, so a tight cap could leave no answer. */
const REASONING_TOKENS = 8_000;

/** The request's body, without the features that this server has rejected. */
export function toParameters(
  settings: ModelSettings,
  { messages, maxTokens, format, temperature }: CompletionRequest,
  rejected: ReadonlySet<Feature>,
): ChatCompletionCreateParamsStreaming {
  const openAi = isOpenAi(settings.baseUrl);
  const body: ChatCompletionCreateParamsStreaming = { model: settings.model, messages, stream: true };
  if (!rejected.has('stream_options')) body.stream_options = { include_usage: true };
  if (!rejected.has('temperature')) body.temperature = temperature;
  if (openAi && !rejected.has('store')) body.store = false;
  if (openAi && !rejected.has('reasoning_effort')) body.reasoning_effort = 'none';

  // Ollama knows only `max_tokens`, and OpenAI's reasoning models only `max_completion_tokens`.
  if (openAi === rejected.has('max_tokens')) body.max_tokens = maxTokens;
  else body.max_completion_tokens = maxTokens + (body.reasoning_effort ? 0 : REASONING_TOKENS);

  const [form] = format ? formsOf(format, rejected) : [];
  if (form) body.response_format = form.responseFormat;
  return body;
}

/** The feature of a request that a server's complaint is about, if any. */
export function blamedFeature(
  complaint: string,
  settings: ModelSettings,
  request: CompletionRequest,
  rejected: ReadonlySet<Feature>,
): Feature | undefined {
  const body = toParameters(settings, request, rejected);
  const [form] = request.format ? formsOf(request.format, rejected) : [];
  const sent = (feature: Feature): boolean =>
    feature === 'max_tokens' || feature === form?.feature || Reflect.get(body, feature) !== undefined;
  return (Object.keys(FEATURES) as Feature[]).find(
    (feature) => !rejected.has(feature) && sent(feature) && FEATURES[feature].test(complaint),
  );
}

/** The ways still open to ask for JSON, strictest first. */
function formsOf(format: Format, rejected: ReadonlySet<Feature>): Form[] {
  const strict = (feature: Feature, schema: Format['schema']): Form => ({
    feature,
    responseFormat: { type: 'json_schema', json_schema: { name: format.name, schema, strict: true } },
  });
  const forms: Form[] = [
    strict('json_schema', format.schema),
    { feature: 'json_object', responseFormat: { type: 'json_object' } },
  ];
  return forms.filter(({ feature }) => !rejected.has(feature));
}
