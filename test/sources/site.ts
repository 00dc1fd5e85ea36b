import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Site {
  port: number;
  /** By the name `localhost`. */
  url: string;
  /** How many sockets were opened to it. */
  connections: number;
}

/** A web server on loopback, for the length of one test. */
export async function startSite(listener: RequestListener): Promise<Site> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const site = { port, url: `http://localhost:${port}`, connections: 0 };
  server.on('connection', () => site.connections++);
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return site;
}
