import type { IncomingHttpHeaders } from 'node:http';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { download } from '../../src/sources/download.ts';
import { MAX_BYTES, MAX_REDIRECTS } from '../../src/sources/limits.ts';
import { startSite } from './site.ts';

const allowed = { allowHosts: ['localhost'] };
const redirectTo = (location: string) =>
  startSite((_, response) => response.writeHead(302, { location }).end());

describe('the address guard', () => {
  it.each(['localhost', '127.0.0.1', '2130706433', '[::ffff:127.0.0.1]'])(
    'never connects to %s by default',
    async (host) => {
      const site = await startSite((_, response) => response.end('internal'));
      await expect(download(`http://${host}:${site.port}/`, { allowHosts: [] })).rejects.toMatchObject({
        code: 'private_address',
      });
      expect(site.connections).toBe(0);
    },
  );

  it.each(['localhost', '127.0.0.1'])(
    'fetches %s once it is allowed, and says that it was private',
    async (host) => {
      const site = await startSite((_, response) => response.end('internal'));
      const result = await download(`http://${host}:${site.port}/`, { allowHosts: [host] });
      expect(Buffer.from(result.bytes).toString()).toBe('internal');
      expect(result.privateHost).toBe(true);
    },
  );

  it.each(['127.0.0.1', 'localhost'])(
    'stops a redirect from an allowed port to another at %s',
    async (host) => {
      const inner = await startSite((_, response) => response.end('internal'));
      const outer = await redirectTo(`http://${host}:${inner.port}/`);
      await expect(download(outer.url, { allowHosts: [`localhost:${outer.port}`] })).rejects.toMatchObject({
        code: 'private_address',
      });
      expect([outer.connections, inner.connections]).toEqual([1, 0]);
    },
  );
});

describe('redirects', () => {
  it('follows a relative one, also when it is written in UTF-8', async () => {
    const site = await startSite((request, response) => {
      if (request.url === '/a/old')
        response.writeHead(301, { location: Buffer.from('記事').toString('latin1') });
      response.end();
    });
    expect((await download(`${site.url}/a/old`, allowed)).url).toBe(`${site.url}/a/${encodeURI('記事')}`);
  });

  it('asks for headers at each hop, so a token stays with its host', async () => {
    const seen: IncomingHttpHeaders[] = [];
    const site = await startSite((request, response) => {
      if (seen.push(request.headers) === 1)
        response.writeHead(302, { location: `http://127.0.0.1:${site.port}/` });
      response.end();
    });
    await download(site.url, {
      allowHosts: ['localhost', '127.0.0.1'],
      headersFor: (url): Record<string, string> =>
        url.hostname === 'localhost' ? { authorization: 'Bearer t' } : {},
    });
    expect(seen.map(({ authorization }) => authorization)).toEqual(['Bearer t', undefined]);
  });

  it('gives up on a loop', async () => {
    let requests = 0;
    const site = await startSite((_, response) =>
      response.writeHead(302, { location: `/${++requests}` }).end(),
    );
    await expect(download(site.url, allowed)).rejects.toMatchObject({ code: 'too_many_redirects' });
    expect(requests).toBe(MAX_REDIRECTS + 1);
  });

  it('refuses one that leaves the web', async () => {
    const site = await redirectTo('data:text/plain,hello');
    await expect(download(site.url, allowed)).rejects.toMatchObject({ code: 'bad_link' });
  });
});

describe('the answer', () => {
  it.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('is decompressed from %s', async (encoding, compress) => {
    const site = await startSite((_, response) =>
      response.setHeader('content-encoding', encoding).end(compress('text')),
    );
    expect(Buffer.from((await download(site.url, allowed)).bytes).toString()).toBe('text');
  });

  it.each([
    [401, 'link_refused', false],
    [403, 'link_refused', false],
    [404, 'link_not_found', false],
    [429, 'site_unavailable', true],
    [503, 'site_unavailable', true],
  ])(
    'with status %i is an error that holds neither the body nor the query',
    async (status, code, retryable) => {
      const site = await startSite((_, response) =>
        response.writeHead(status).end('A long and readable error page.'),
      );
      const failure = await download(`${site.url}/a?key=secret`, allowed).catch((error) => error);
      expect(failure).toMatchObject({ code, retryable });
      expect(failure.values).toEqual({ host: `localhost:${site.port}`, status });
    },
  );

  it.each([
    ['too_large', { 'content-length': MAX_BYTES + 1 }],
    ['unsupported_media', { 'content-length': MAX_BYTES + 1, 'content-type': 'video/mp4' }],
  ])('is refused as %s by its headers, without waiting for the body', async (code, headers) => {
    const site = await startSite((_, response) => response.writeHead(200, headers).flushHeaders());
    await expect(download(site.url, allowed)).rejects.toMatchObject({ code });
  });

  it('is refused when it passes the limit only once decompressed', async () => {
    const body = gzipSync(Buffer.alloc(MAX_BYTES + 1), { level: 1 });
    const site = await startSite((_, response) => response.setHeader('content-encoding', 'gzip').end(body));
    await expect(download(site.url, allowed)).rejects.toMatchObject({ code: 'too_large' });
  });

  it('is an error when it breaks off, not half a document', async () => {
    const site = await startSite((_, response) => response.write('The first half', () => response.destroy()));
    await expect(download(site.url, allowed)).rejects.toMatchObject({
      code: 'connection_failed',
      retryable: true,
    });
  });

  it("ends with the caller's reason when aborted midway", async () => {
    const stop = new AbortController();
    const site = await startSite((_, response) =>
      response.write('The first half', () => stop.abort('shutdown')),
    );
    await expect(download(site.url, { ...allowed, signal: stop.signal })).rejects.toBe('shutdown');
  });
});
