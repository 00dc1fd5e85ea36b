import { expect, test } from 'vitest';
import { channels } from '../../src/sandbox/sandbox.ts';
import { ferry } from '../support/ferry.ts';
import { openWorkspace } from './harness.ts';

test('/healthz is well while Slack is connected, and not after', async () => {
  const app = await openWorkspace();
  expect((await app.get('/healthz')).status).toBe(200);
  await app.slack.close();
  await expect.poll(async () => (await app.get('/healthz')).status).toBe(503);
});

test('/metrics counts latency, tokens, cache hits and failures', async () => {
  const app = await openWorkspace();
  for (const text of [ferry(), ferry(), `${app.site.url}/missing`]) {
    await app.maya.command(text);
    await app.idle();
  }
  const metrics = await (await app.get('/metrics')).text();
  expect(metrics).toContain('cod_cache_total{result="hit"} 1');
  expect(metrics).toContain('cod_model_calls_total{purpose="repair"} 0');
  expect(metrics).toContain('cod_failures_total{code="link_not_found"} 1');
  expect(metrics).toContain('cod_latency_seconds_count{stage="anchor"} 2');
  expect(metrics).toMatch(/cod_model_tokens_total\{direction="output"\} [1-9]/);
});

test('logs carry the request’s id and nothing private; a finished request keeps no source', async () => {
  const app = await openWorkspace();
  app.slack.injectFaults((method) => (method === 'response_url' ? { error: 'expired_url' } : undefined));
  await app.maya.command(ferry(), { channel: channels.privateWithoutBot });
  await app.idle();

  const [row] = await app.rows();
  expect(app.logs.filter((line) => JSON.parse(line).request === row.id).length).toBeGreaterThan(1);
  expect(app.logs.join()).not.toMatch(/xox|xapp|\/respond\/|Alden/);
  expect(JSON.stringify(row)).not.toMatch(/\/respond\/|car deck/);
});

test('in HTTP mode an unsigned delivery is refused', async () => {
  const app = await openWorkspace({ http: true });
  const { url } = await app.get('/slack/events');
  expect((await fetch(url, { method: 'POST', body: 'command=%2Fcod&text=hello' })).status).toBe(401);
});
