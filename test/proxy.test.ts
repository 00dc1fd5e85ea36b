import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { proxySettings } from '../src/proxy.ts';
import { channels } from '../src/sandbox/sandbox.ts';
import { isPrivateViaProxy } from '../src/sources/address-guard.ts';
import { openWorkspace } from './e2e/harness.ts';
import { ferry } from './support/ferry.ts';
import { runCod, startReplica } from './support/process.ts';
import { PROXY_PASSWORD, remote, startProxy } from './support/proxy.ts';
import { htmlOf, startSite } from './support/site.ts';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'cod-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function siteBehindProxy(...others) {
  const site = await startSite({ '/ferry': htmlOf(ferry()) });
  onTestFinished(site.close);
  const proxy = await startProxy([site.url, ...others]);
  const at = (host) => `${site.url.replace('127.0.0.1', host)}/ferry`;
  const read = (link, settings = {}) =>
    runCod(['read', link], { settings: { ...proxy.settings, ...settings } });
  return { site, proxy, at, read };
}

describe('the settings', () => {
  test.each([
    [{ HTTPS_PROXY: 'proxy.test:3128' }, { httpsProxy: 'http://proxy.test:3128/', httpProxy: '' }],
    [{ http_proxy: 'http://a.test', HTTP_PROXY: 'http://b.test' }, { httpsProxy: 'http://a.test/' }],
    [{ https_proxy: ' ', HTTPS_PROXY: 'https://b.test' }, { httpsProxy: 'https://b.test/' }],
  ])('%j is understood', (environment, expected) => {
    expect(proxySettings(environment)).toMatchObject(expected);
  });

  test.each([{}, { NO_PROXY: 'a.test' }, { HTTPS_PROXY: 'proxy.test', no_proxy: 'a.test, *' }])(
    '%j means no proxy',
    (environment) => expect(proxySettings(environment)).toBeUndefined(),
  );

  test.each(['ftp://me:secret@proxy.test', 'http://me:secret%@proxy.test', 'http://me:12#secret@proxy.test'])(
    '%s is refused without being quoted',
    (HTTPS_PROXY) => {
      expect(() => proxySettings({ HTTPS_PROXY })).toThrow(/^(?!.*secret).*HTTPS_PROXY must be/);
    },
  );
});

describe('the address guard', () => {
  test.each([
    ['https://news.example', ['93.184.216.34'], false],
    ['https://news.example', ['93.184.216.34', '10.0.0.7'], true],
    ['https://news.example', [], false],
    ['https://listed.example', [], true],
    ['https://listed.example', ['93.184.216.34'], false],
    ['http://wiki', [], true],
    ['http://wiki.', [], true],
    ['http://metadata.cloud.INTERNAL.', [], true],
    ['http://app.localhost', [], true],
    ['http://169.254.169.254', [], true],
    ['http://[fd00::7]', [], true],
  ])('%s, resolving to %j, is private: %s', (link, addresses, expected) => {
    expect(isPrivateViaProxy(new URL(link), addresses, ['listed.example'])).toBe(expected);
  });

  test.each(['127.0.0.1', 'localhost', 'wiki.test', 'intranet'])(
    '%s reaches neither site nor proxy',
    async (host) => {
      const { site, proxy, at, read } = await siteBehindProxy();
      expect((await read(at(host))).stderr).toContain('is a private address');
      expect([...proxy.seen, ...site.requests]).toEqual([]);
    },
  );

  test('a redirect to a private name is stopped', async () => {
    const port = await listen(createServer((_, response) => response.writeHead(302, { location }).end()));
    const { proxy, at, read } = await siteBehindProxy(`http://127.0.0.1:${port}`);
    const location = at('wiki.test');
    expect((await read(`http://news.test:${port}/`)).stderr).toMatch(/wiki\.test:\d+ is a private address/);
    expect(proxy.seen).toEqual([`GET http://news.test:${port}/`]);
  });

  test('an allowed host goes through the proxy, unless it is in NO_PROXY', async () => {
    const { proxy, at, read } = await siteBehindProxy();
    const allowed = { COD_ALLOW_HOSTS: 'wiki.test' };
    expect((await read(at('wiki.test'), { ...allowed, NO_PROXY: '.test' })).stdout).toContain('Alden');
    expect(proxy.seen).toEqual([]);
    expect((await read(at('wiki.test'), allowed)).stdout).toContain('Alden');
    expect(proxy.seen).toHaveLength(1);
  });
});

describe('links', () => {
  test.each(['news.test', 'unanswered.test'])(
    '%s, which only the proxy can resolve, is read',
    async (host) => {
      const { proxy, at } = await siteBehindProxy();
      const cwd = scratchFolder();
      writeFileSync(join(cwd, '.env'), `http_proxy=${proxy.url}\n`);
      const settings = { NODE_OPTIONS: proxy.settings.NODE_OPTIONS };
      expect((await runCod(['read', at(host)], { settings, cwd })).stdout).toContain('Alden');
      expect(proxy.seen).toEqual([`GET ${at(host)}`]);
    },
  );

  test.skipIf(spawnSync('openssl', ['version']).error)(
    'HTTPS is tunnelled, and the certificate must be for the link’s name',
    async () => {
      const cwd = scratchFolder();
      const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=news.test';
      spawnSync('openssl', request.split(' '), { cwd });
      const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
      const port = await listen(createTlsServer({ key, cert }, (_, response) => response.end(ferry())));
      const { proxy, read } = await siteBehindProxy(`https://127.0.0.1:${port}`);
      const trusting = { NODE_EXTRA_CA_CERTS: join(cwd, 'cert') };

      expect((await read(`https://news.test:${port}/`, trusting)).stdout).toContain('Alden');
      expect(proxy.seen).toEqual([`CONNECT news.test:${port}`]);
      expect((await read(`https://other.test:${port}/`, trusting)).stderr).toContain('certificate');
    },
  );

  test('a proxy’s refusal is told apart from the site’s', async () => {
    const { proxy, at, read } = await siteBehindProxy();
    expect((await read('https://blocked.test/')).stderr).toMatch(/proxy .*blocked\.test \(HTTP 403\)/);
    const { stderr } = await read(at('news.test'), { HTTP_PROXY: proxy.url.replace('w0rd', 'wrong') });
    expect(stderr).toMatch(/^cod: .*proxy .*\(HTTP 407\)/);
    expect(stderr).not.toContain('wrong');
    expect((await read(at('news.test'), { HTTP_PROXY: 'gone.test' })).stderr).toMatch(
      /connection to .* failed/,
    );
  });
});

describe('the app', () => {
  async function behindProxy(rename) {
    const app = await openWorkspace({ start: false });
    const { SLACK_API_URL, OPENAI_BASE_URL } = app.environment;
    const proxy = await startProxy([SLACK_API_URL, OPENAI_BASE_URL, app.site.url]);
    const settings = {
      ...app.environment,
      ...proxy.settings,
      SLACK_API_URL: rename(SLACK_API_URL),
      OPENAI_BASE_URL: rename(OPENAI_BASE_URL),
    };
    const replica = await startReplica(settings);
    onTestFinished(() => replica.kill('SIGKILL'));
    return { app, proxy, settings };
  }

  test('the socket, the Web API, response URLs, files, links and the model all go through the proxy', async () => {
    const { app, proxy, settings } = await behindProxy(remote);
    await app.maya.command(`${remote(app.site.url)}/ferry`);
    await app.card();
    const { channel } = await app.theo.dm('', { files: [{ name: 'ferry.txt', content: ferry() }] });
    await app.card(channel);
    await app.yuki.command(ferry(), { channel: channels.privateWithoutBot });
    await app.idle();

    for (const route of [
      /^CONNECT work\.test/m,
      /chat\.postMessage/,
      /\/respond\//,
      /ferry\.txt/,
      /\/ferry$/m,
      /completions/,
    ])
      expect(proxy.seen.join('\n')).toMatch(route);

    const { stdout, stderr } = await runCod(['doctor'], { settings });
    expect(stdout).toMatch(/✓ Proxy: HTTPS goes through 127\.0\.0\.1:\d+ .*\n✓ Slack/);
    expect(stdout + stderr).not.toContain(PROXY_PASSWORD.slice(-4));
  });

  test('Slack, a model and an allowed site on this machine are reached directly', async () => {
    const { app, proxy } = await behindProxy((url) => url);
    await app.maya.command(`${app.site.url}/ferry`);
    await app.card();
    expect(proxy.seen).toEqual([]);
  });
});
