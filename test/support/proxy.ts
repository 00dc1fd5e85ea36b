import { once } from 'node:events';
import { createServer, request as forward, type IncomingMessage } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const LOOPBACK = '127.0.0.1';
/** As long as the address that it stands for, so that one can replace the other inside a frame or a body. */
export const REMOTE = 'work.test';

export const PROXY_PASSWORD = 'p@ss:w0rd';
const AUTHORIZATION = `Basic ${Buffer.from(`cod:${PROXY_PASSWORD}`).toString('base64')}`;

/** The address of a server on loopback, as one that only the proxy can reach. */
export const remote = (url: string): string => url.replace(LOOPBACK, REMOTE);

const replaced = (bytes: Buffer, from: string, to: string): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');

export interface Proxy {
  url: string;
  /** Each request's method and target. */
  seen: string[];
  /** For a process that, like one on a closed network, can resolve no public name. */
  settings: Record<string, string>;
}

/**
 * A proxy that needs a password, and connects to nothing but these loopback servers, under a name ending in `.test`.
 * Those named `REMOTE` speak of themselves by that name too.
 */
export async function startProxy(servers: string[]): Promise<Proxy> {
  const ports = servers.map((server) => new URL(server).port);
  const seen: string[] = [];
  const sockets = new Set<Duplex>();

  function refusal({ method, url, headers }: IncomingMessage, { hostname, port }: URL): number | undefined {
    seen.push(`${method} ${url}`);
    if (headers['proxy-authorization'] !== AUTHORIZATION) return 407;
    return hostname.endsWith('.test') && ports.includes(port) ? undefined : 403;
  }

  const server = createServer((request, response) => {
    const target = new URL(request.url ?? '');
    const status = refusal(request, target);
    if (status) return void response.writeHead(status).end('Refused by the proxy');
    const { port, pathname, search } = target;
    const headers = { ...request.headers, host: `${LOOPBACK}:${port}` };
    const options = { host: LOOPBACK, port, path: pathname + search, method: request.method, headers };
    const onward = forward(options, async (answer) => {
      const body = await buffer(answer).catch(() => Buffer.alloc(0));
      response.writeHead(answer.statusCode ?? 502, answer.headers).end(replaced(body, LOOPBACK, REMOTE));
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });

  server.on('connect', (request, client: Duplex) => {
    sockets.add(client.on('error', () => {}));
    const target = new URL(`tunnel://${request.url}`);
    const status = refusal(request, target);
    if (status) return void client.end(`HTTP/1.1 ${status} Refused\r\n\r\n`);
    const onward = connect(Number(target.port), LOOPBACK, () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    sockets.add(onward.on('error', () => {}));
    client
      .on('data', (bytes) => onward.write(replaced(bytes, REMOTE, LOOPBACK)))
      .on('end', () => onward.end());
    onward
      .on('data', (bytes) => client.write(replaced(bytes, LOOPBACK, REMOTE)))
      .on('end', () => client.end());
  });

  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close().closeAllConnections();
  });
  const url = `http://cod:${encodeURIComponent(PROXY_PASSWORD)}@${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const NODE_OPTIONS = `--import=${new URL('closed-dns.mjs', import.meta.url)}`;
  return { url, seen, settings: { HTTP_PROXY: url, HTTPS_PROXY: url, NODE_OPTIONS } };
}
