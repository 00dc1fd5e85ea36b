import type OpenAI from 'openai';
import { Failure } from '../failure.ts';
import { parseChunk } from './chunk.ts';
import type { Completion, CompletionRequest, Usage } from './completion.ts';
import type { Body } from './dialect.ts';
import { withoutThinking } from './thinking.ts';
import { estimatePrompt, estimateTokens, wasCut } from './tokens.ts';

/** Far more than any tokenizer packs into a token. It ends a reply from a server that ignores the token limit. */
const RUNAWAY_CHARACTERS_A_TOKEN = 16;

/**
 * Every look at a reply reads all of it. Past the length of a usual chain, the next look waits until the reply has
 * grown by a share, so that the cost of an endless one stays in proportion to its length.
 */
const USUAL_CHARACTERS = 4000;
const GROWTH = 1.02;

export interface Attempt {
  client: OpenAI;
  body: Body;
  request: CompletionRequest;
  silenceMs: number;
  /** When to give up on a server that keeps sending, by `performance.now()`. */
  deadline: number;
  /** Receives what the attempt cost, if the server took it on. */
  spend: (usage: Usage) => void;
}

export interface Progress extends Completion {
  /** Whether the reply is truncated because thinking used up the output limit. */
  spentOnThinking?: boolean;
}

/**
 * Streams one HTTP request, and yields the answer whenever it changes. The SDK's timeout doesn't cover the
 * body, and its stream ends quietly when aborted or cut, so this keeps its own timers and insists on a finish reason.
 */
export async function* attempt(options: Attempt): AsyncGenerator<Progress> {
  const { client, body, request, silenceMs, deadline, spend } = options;
  const stop = new AbortController();
  const abort = (): void => stop.abort(request.signal?.reason);
  const watch = (): NodeJS.Timeout => setTimeout(() => stop.abort(new Failure('model_stalled')), silenceMs);
  const mostCharacters = (body.max_tokens ?? body.max_completion_tokens ?? 0) * RUNAWAY_CHARACTERS_A_TOKEN;
  request.signal?.throwIfAborted();
  request.signal?.addEventListener('abort', abort);
  const overdue = setTimeout(
    () => stop.abort(new Failure('model_timeout')),
    Math.max(0, deadline - performance.now()),
  );
  let silence = watch();
  let accepted = false;
  let content = '';
  let text = '';
  let lookedAt = 0;
  let thought = false;
  let finish: string | undefined;
  let usage: Usage | undefined;

  function* look(): Generator<Progress> {
    const [before, answer] = [text, withoutThinking(content)];
    [text, lookedAt] = [answer, content.length];
    if (!answer.startsWith(before)) yield { text: '', truncated: false };
    if (answer && answer !== before) yield { text: answer, truncated: false };
  }
  const isBehind = (): boolean => content.slice(lookedAt).trim() !== '';

  try {
    const events = await client.chat.completions.create(body, { signal: stop.signal });
    accepted = true;
    for await (const event of events) {
      const chunk = parseChunk(event);
      usage = chunk.usage ?? usage;
      if (chunk.refused) throw new Failure('model_refused');
      finish = chunk.finish ?? finish;
      thought ||= chunk.thinking;
      content += chunk.content;
      // Thinking is a sign of life. Keep-alives and spaces are not.
      if (!chunk.thinking && !chunk.content.trim()) continue;
      clearTimeout(silence);
      const isRunaway = content.length > mostCharacters;
      if (content.length <= USUAL_CHARACTERS || content.length >= lookedAt * GROWTH || isRunaway)
        yield* look();
      silence = watch();
      if (isRunaway) return yield { text, truncated: true, spentOnThinking: !text };
    }
  } catch (error) {
    // After the finish reason only the token counts can be lost.
    if (!finish) {
      if (isBehind()) yield* look();
      throw stop.signal.aborted ? stop.signal.reason : error;
    }
  } finally {
    clearTimeout(silence);
    clearTimeout(overdue);
    request.signal?.removeEventListener('abort', abort);
    if (accepted)
      spend(
        usage ?? { inputTokens: estimatePrompt(request.messages), outputTokens: estimateTokens(content) },
      );
  }

  request.signal?.throwIfAborted();
  if (isBehind()) yield* look();
  if (!finish || finish === 'error') throw stop.signal.reason ?? new Failure('model_interrupted');
  if (finish === 'content_filter') throw new Failure('model_filtered');
  if (usage && wasCut(request.messages, usage.inputTokens))
    throw new Failure('model_context', { kept: usage.inputTokens });
  if (finish !== 'length') return;
  thought ||= content.trim() !== text.trim() || hidThinking(request, text, usage);
  yield { text, truncated: true, spentOnThinking: thought };
}

/** Whether a reply that reached its limit went on thinking that the server kept to itself, or sent unmarked. */
function hidThinking({ format }: CompletionRequest, text: string, usage: Usage | undefined): boolean {
  if (!text || (format && !/^\s*[{`]/.test(text))) return true;
  return usage !== undefined && usage.outputTokens > 2 * estimateTokens(text);
}
