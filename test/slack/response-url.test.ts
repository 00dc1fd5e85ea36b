import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { postResponse } from '../../src/slack/outbox/response-url.ts';

test.each([
  [200, 'ok', 'delivered'],
  [200, '{"ok":true}', 'delivered'],
  [200, '{"ok":false,"error":"channel_not_found"}', 'Refused'],
  [200, '{"ok":false,"error":"internal_error"}', 'Unsure'],
  [404, 'used_url', 'Refused'],
  [500, 'expired_url', 'Refused'],
  [502, 'Bad Gateway', 'Unsure'],
  [429, '', 'Limited'],
])('%i %s from a response URL counts as %s', async (status, body, outcome) => {
  const server = createServer((_, response) => response.writeHead(status).end(body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const posting = postResponse(`http://127.0.0.1:${server.address().port}`, {}, 30_000);
  expect(
    await posting.then(
      () => 'delivered',
      ({ name }) => name,
    ),
  ).toBe(outcome);
});
