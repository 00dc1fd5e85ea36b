import { randomUUID } from 'node:crypto';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import type { Upgrade } from '../server.ts';
import { APP } from '../workspace/directory.ts';
import type { Ack, Transport } from './courier.ts';

const MAX_CONNECTIONS = 10;
const PING_MS = 10_000;
const CLOSE_MS = 500;

const ackSchema = z.object({ envelope_id: z.string(), payload: z.looseObject({}).catch({}) });

export interface Sockets {
  upgrade: Upgrade;
  send: Transport;
  count(): number;
  close(): void;
}

/** Socket Mode. The open sockets take turns, so each replica of an app gets a share. */
export function createSockets(ticket: string, onCountChange: () => void): Sockets {
  const server = new WebSocketServer({
    noServer: true,
    verifyClient: ({ req }: { req: { url?: string } }): boolean =>
      req.url?.split('&')[0] === `/link?ticket=${ticket}` && server.clients.size < MAX_CONNECTIONS,
  });
  const waiting = new Map<string, { socket: WebSocket; settle(ack?: Ack): void }>();
  const pings = setInterval(() => {
    for (const socket of server.clients) socket.ping();
  }, PING_MS).unref();
  let turn = 0;

  function welcome(socket: WebSocket): void {
    socket.on('message', (data) => {
      try {
        const { envelope_id, payload } = ackSchema.parse(JSON.parse(String(data)));
        waiting.get(envelope_id)?.settle(payload);
      } catch {
        socket.close(1007, 'Expected an acknowledgement');
      }
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      for (const sent of waiting.values()) if (sent.socket === socket) sent.settle();
      onCountChange();
    });
    const hello = {
      type: 'hello',
      num_connections: server.clients.size,
      connection_info: { app_id: APP.id },
    };
    socket.send(JSON.stringify(hello));
    onCountChange();
  }

  return {
    upgrade: (request, socket, head) => server.handleUpgrade(request, socket, head, welcome),
    count: () => server.clients.size,
    async send({ type, payload }, retry, timeoutMs) {
      const open = [...server.clients].filter((socket) => socket.readyState === socket.OPEN);
      const socket = open[turn++ % open.length];
      if (!socket) return undefined;
      const envelope_id = randomUUID();
      const extra =
        type === 'events_api'
          ? { accepts_response_payload: false, retry_attempt: retry, retry_reason: retry ? 'timeout' : '' }
          : { accepts_response_payload: type === 'slash_commands' };
      return new Promise((resolve) => {
        const timer = setTimeout(settle, timeoutMs);
        function settle(ack?: Ack): void {
          clearTimeout(timer);
          waiting.delete(envelope_id);
          resolve(ack);
        }
        waiting.set(envelope_id, { socket, settle });
        socket.send(JSON.stringify({ envelope_id, type, payload, ...extra }));
      });
    },
    close() {
      clearInterval(pings);
      for (const socket of server.clients) {
        socket.close(1001);
        setTimeout(() => socket.terminate(), CLOSE_MS).unref();
      }
      server.close();
    },
  };
}
