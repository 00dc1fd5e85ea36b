import { createServer, type RequestListener, type Server } from 'node:http';
import type { Registry } from 'prom-client';

interface Routes {
  /** What is wrong, if anything. */
  problems: () => Promise<string[]>;
  registry: Registry;
  /** Slack's deliveries, in HTTP mode. */
  events?: RequestListener;
}

export function createHttpServer({ problems, registry, events }: Routes): Server {
  return createServer(async (request, response) => {
    const route = `${request.method === 'HEAD' ? 'GET' : request.method} ${request.url?.split('?')[0]}`;
    const reply = (status: number, body: string, type = 'text/plain'): void => {
      response.writeHead(status, { 'content-type': type }).end(body);
    };
    if (route === 'POST /slack/events' && events) events(request, response);
    else if (route === 'GET /metrics') reply(200, await registry.metrics(), registry.contentType);
    else if (route !== 'GET /healthz') reply(404, 'not found\n');
    else {
      const found = await problems();
      if (found.length === 0) reply(200, 'ok\n');
      else reply(503, `unavailable: ${found.join('; ')}\n`);
    }
  });
}
