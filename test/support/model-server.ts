import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Draft } from '../../src/density/chain.ts';
import type { ModelSettings } from '../../src/model/settings.ts';

export interface ModelRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  body: { model: string; messages: { role: string; content: string }[]; [parameter: string]: unknown };
  /** The text of all the messages. */
  prompt: string;
  /** Settles when the reply is over or the client has hung up. */
  closed: Promise<unknown>;
}

export interface StreamedReply {
  text: string;
  /** `stop` by default. */
  finishReason?: string;
  refusal?: string;
  /** By default a token is four characters. `false` sends no usage. */
  usage?: { prompt_tokens: number; completion_tokens: number; [detail: string]: unknown } | false;
  /** Deltas to send before the text, such as reasoning. */
  deltas?: object[];
  /** A delta to send again and again, in place of ever ending. */
  drip?: object;
  pace?: { firstTokenMs: number; tokensPerSecond: number };
  /** Waits after `at` characters, until the promise settles. */
  hold?: { at: number; until: Promise<unknown> };
  /** After `at` characters: goes silent, drops the connection, ends without a finish reason, or sends an error. */
  fault?: { at: number; kind: 'stall' | 'cut' | 'end' | 'error' };
}

export interface ErrorReply {
  status: number;
  error?: { message?: string; type?: string; code?: string | number; param?: string };
  /** The whole body, for a server that doesn't shape its errors as OpenAI does. */
  body?: unknown;
  headers?: Record<string, string>;
}

export type Reply = string | StreamedReply | ErrorReply;

/** A list answers requests in order, and its last reply answers all later ones. */
export type Script = Reply[] | ((request: ModelRequest, index: number) => Reply | Promise<Reply>);

export interface ModelServer {
  /** For `OPENAI_BASE_URL`. */
  url: string;
  settings: ModelSettings;
  /** Every Chat Completions request so far. */
  requests: ModelRequest[];
  /** What `GET /models` lists. */
  models: { id: string; shutdown_date?: string }[];
  close(): Promise<void>;
}

const TOKEN_CHARACTERS = 4;
const DRIP_MS = 5;

/** A stand-in for a Chat Completions server, on loopback. It only streams, as the product only asks for streams. */
export async function startModelServer(script: Script): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const models: ModelServer['models'] = [{ id: 'fake-model' }];

  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url ?? '', 'http://127.0.0.1');
    if (url.pathname === '/v1/models') return sendJson(response, 200, { object: 'list', data: models });
    if (url.pathname !== '/v1/chat/completions') return sendJson(response, 404, { error: {} });
    const closed = new Promise((resolve) => response.on('close', resolve));
    const body = (await json(incoming).catch(() => undefined)) as ModelRequest['body'] | undefined;
    if (!body) return;
    const prompt = body.messages.map(({ content }) => content).join('\n');
    const request = { url, headers: incoming.headers, body, prompt, closed };
    const index = requests.push(request) - 1;
    const reply = Array.isArray(script)
      ? (script[index] ?? script.at(-1) ?? '')
      : await script(request, index);
    if (typeof reply === 'string') return stream(response, request, { text: reply });
    if ('text' in reply) return stream(response, request, reply);
    const error = { message: 'Scripted error', ...reply.error };
    sendJson(response, reply.status, reply.body ?? { error }, reply.headers);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    settings: { baseUrl: url, model: 'fake-model', contextTokens: 16_384, silenceMs: 30_000 },
    requests,
    models,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** A chain in the reply shape that the product asks for. */
export function chainReply(steps: Draft[]): string {
  return JSON.stringify({ steps });
}

/** The position in `chainReply(steps)` just past the closing quote of a step's summary. */
export function endOfStep(steps: Draft[], step: number): number {
  return chainReply(steps.slice(0, step)).length - '}]}'.length;
}

/** A promise for `hold`, and the function that settles it. */
export function gate(): { until: Promise<void>; release: () => void } {
  let release = (): void => {};
  const until = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { until, release };
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function stream(response: ServerResponse, request: ModelRequest, reply: StreamedReply): Promise<void> {
  const { text, pace, hold, fault } = reply;
  const started = performance.now();
  const send = (event: object): boolean => response.write(`data: ${JSON.stringify(event)}\n\n`);
  const sendDelta = (delta: object, finish_reason: string | null = null): boolean =>
    send({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });

  async function sendText(from: number, to: number): Promise<void> {
    for (let at = from; at < to && !response.destroyed; at += TOKEN_CHARACTERS) {
      const due = pace ? pace.firstTokenMs + (1000 * at) / TOKEN_CHARACTERS / pace.tokensPerSecond : 0;
      const early = started + due - performance.now();
      if (early > 0) await sleep(early);
      sendDelta({ content: text.slice(at, Math.min(at + TOKEN_CHARACTERS, to)) });
    }
  }

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  sendDelta({ role: 'assistant', content: '' });
  for (const delta of reply.deltas ?? []) sendDelta(delta);
  if (hold) {
    await sendText(0, hold.at);
    await hold.until;
  }
  await sendText(hold?.at ?? 0, fault?.at ?? text.length);

  while (reply.drip && !response.destroyed) {
    sendDelta(reply.drip);
    await sleep(DRIP_MS);
  }
  if (fault?.kind === 'stall') return;
  if (fault?.kind === 'cut') return void response.socket?.end();
  if (fault?.kind === 'error') send({ error: { message: 'Scripted error', type: 'server_error' } });
  if (fault) return void response.end();

  if (reply.refusal) sendDelta({ refusal: reply.refusal });
  sendDelta({}, reply.finishReason ?? 'stop');
  const usage = reply.usage ?? {
    prompt_tokens: Math.ceil(request.prompt.length / TOKEN_CHARACTERS),
    completion_tokens: Math.ceil(text.length / TOKEN_CHARACTERS),
  };
  if (usage) send({ object: 'chat.completion.chunk', choices: [], usage });
  response.end('data: [DONE]\n\n');
}
