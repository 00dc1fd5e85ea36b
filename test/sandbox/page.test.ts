import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { channels, plainText, type Sandbox } from '../../src/sandbox/sandbox.ts';
import { connectBolt, open } from './harness.ts';

async function status(url: string, headers: Record<string, string> = {}): Promise<number | undefined> {
  const [response] = (await once(get(url, { headers }), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

const act = ({ url }: Sandbox, action: object) =>
  fetch(`${url}/action?user=U0MAYA`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(action),
  });

describe('the server', () => {
  it('answers only its own host and origin', async () => {
    const { url } = (await open()).sandbox;
    const local = `localhost:${new URL(url).port}`;

    expect(await status(url, { origin: url })).toBe(200);
    expect(await status(url, { host: local, origin: `http://${local}` })).toBe(200);
    expect(await status(url, { host: 'other.example' })).toBe(403);
    expect(await status(`${url}/api/auth.test`, { origin: 'http://other.example' })).toBe(403);
    expect(await status(url, { origin: 'null' })).toBe(403);
  });

  it('opens no socket for another origin or without a ticket', async () => {
    const { sandbox, client } = await open();
    const { url = '' } = await client.apps.connections.open({ token: sandbox.settings.SLACK_APP_TOKEN });

    await expect(once(new WebSocket(url, { origin: 'http://other.example' }), 'open')).rejects.toThrow('403');
    await expect(once(new WebSocket(url.replace(/=.*/, '=wrong')), 'open')).rejects.toThrow('401');
  });

  it('serves the page under a strict policy, and no other file of the package', async () => {
    const { url } = (await open()).sandbox;
    expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'none'");
    expect(await status(`${url}/browser/main.js`)).toBe(200);
    expect(await status(`${url}/package.json`)).toBe(404);
    expect(await status(`${url}/static/..%2Fsandbox.ts`)).toBe(404);
  });
});

describe('the page', () => {
  it("gets a new snapshot after a change, without other people's ephemeral messages or DMs", async () => {
    const { sandbox, client, maya, theo } = await open();
    await client.chat.postEphemeral({ channel: channels.general, user: theo.id, text: 'for Theo' });
    await client.chat.postMessage({ channel: theo.id, text: 'to Theo' });
    const snapshot = async (after = '') =>
      (await fetch(`${sandbox.url}/snapshot?user=${maya.id}&after=${after}`)).json();

    const next = snapshot((await snapshot()).version);
    await theo.post('for everyone');

    expect((await next).messages).toMatchObject([{ text: 'for everyone' }]);
  });

  it.each([
    [{ text: '/other hi' }, 'unknownCommand'],
    [{ text: '/cod hi', thread: '1.1' }, 'commandInThread'],
    [{ text: '/cod', files: [{ name: 'a.txt', mimetype: '', base64: '' }] }, 'commandWithFile'],
    [{ text: '/cod hi' }, 'unanswered'],
    [{ text: 'hi', thread: '1.1' }, 'outdated'],
  ])('is told why %o came to nothing', async (fields, problem) => {
    const { sandbox } = await open();
    const response = await act(sandbox, { type: 'send', channel: channels.general, files: [], ...fields });
    expect(await response.json()).toEqual({ problem });
  });

  it('has a malformed action refused', async () => {
    expect((await act((await open()).sandbox, { type: 'send' })).status).toBe(400);
  });

  it('opens with a week of history, a discussion and an article for the bot', async () => {
    const { sandbox } = await open();
    await connectBolt(sandbox);

    await sandbox.showExample();

    expect(sandbox.messages().map((root) => sandbox.replies(root).length)).toEqual([7, 0]);
    const daysAgo = sandbox
      .messages(channels.launch)
      .map(({ ts }) => (Date.now() / 1000 - Number(ts)) / 86_400);
    expect(daysAgo[0]).toBeGreaterThan(5);
    expect(daysAgo[0]).toBeLessThan(7);
    expect(daysAgo.at(-1)).toBeLessThan(1);
    expect(plainText(sandbox.messages()[1])).toMatch(/^@cod Port Alden's night ferry goes electric/);
  });
});

it('says what was on screen when a wait times out', async () => {
  const { sandbox, maya } = await open();
  await maya.post('hello');
  await expect(sandbox.waitFor(() => false, 1)).rejects.toThrow('Maya (C0GENERAL): "hello"');
});
