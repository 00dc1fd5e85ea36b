import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';

export interface Incoming {
  method: string | undefined;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

/** `drop` closes the connection without an answer. */
export type Route = (request: Incoming) => Reply | 'drop' | Promise<Reply | 'drop'>;
export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

export interface Server {
  origin: string;
  serve(route: Route, upgrade: Upgrade): void;
  close(): Promise<void>;
}

const MAX_BODY_BYTES = 100 * 2 ** 20;

export function json(value: unknown, headers?: Record<string, string>): Reply {
  return {
    status: 200,
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(value),
  };
}

/** Listens on loopback. Any page in the same browser can reach that, so other hosts and origins are refused. */
export async function listen(port: number): Promise<Server> {
  const server = createServer({ keepAliveTimeout: 60_000 });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = (server.address() as AddressInfo).port;
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${bound}`).host);
  const origin = `http://${own[0]}`;
  const isOwn = ({ headers: { host = '', origin: from } }: IncomingMessage): boolean =>
    own.includes(host) && (from === undefined || from === `http://${host}`);

  async function answer(request: IncomingMessage, route: Route): Promise<Reply | 'drop'> {
    if (!isOwn(request)) return { status: 403, body: `The sandbox answers only at ${origin}.` };
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request) {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    }
    if (size > MAX_BODY_BYTES) return { status: 413, body: 'That is too large for the sandbox.' };
    const { method, headers, url = '/' } = request;
    return route({ method, headers, url: new URL(origin + url), body: Buffer.concat(chunks).toString() });
  }

  return {
    origin,
    serve(route, upgrade) {
      server.on('request', async (request, response) => {
        const reply = await answer(request, route).catch(
          (error): Reply => ({ status: 500, body: String(error) }),
        );
        if (reply === 'drop') return void response.destroy();
        const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
        response.writeHead(reply.status, { ...headers, ...reply.headers }).end(reply.body);
      });
      server.on('upgrade', (request, socket, head) => {
        if (isOwn(request)) upgrade(request, socket, head);
        else
          socket
            .on('error', () => socket.destroy())
            .end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
      });
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
