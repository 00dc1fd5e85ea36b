import { mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { MAX_BYTES, MAX_TEXT_BYTES } from '../../src/sources/limits.ts';
import {
  readDocument,
  readFile,
  readLink,
  readLocation,
  readPassages,
  readText,
} from '../../src/sources/read.ts';
import { docx } from '../support/documents.ts';
import { column, pdf } from '../support/pdf.ts';
import { flat } from '../support/sources.ts';
import { startSite } from './site.ts';

const SENTENCE = 'The ferry and the bridge were closed.';

describe('readText', () => {
  it('takes markup as plain text, and the first line as the title', async () => {
    const text = `# <b>Notes</b>\n\n${SENTENCE}`;
    expect(flat(await readText(text))).toEqual({ title: '# <b>Notes</b>', text });
  });

  it('tidies line ends and drops characters that cannot be seen', async () => {
    const { text } = flat(
      await readText('\ufeff The \ufb01rst\u00a0line \r\n\r\n\r\n\r\nthe sec\u00adond\u200b\u202e\x07\r'),
    );
    expect(text).toBe('The first line\n\nthe second');
  });

  it("drops a terminal's colour codes whole", async () => {
    expect(flat(await readText('The build \x1b[1;32mpassed\x1b[0m.')).text).toBe('The build passed.');
  });

  it.each([
    ['that word '.repeat(30), `${'that word '.repeat(15).trim()}…`],
    [`${'あ'.repeat(148)}${'👩‍🔬'.repeat(5)}`, `${'あ'.repeat(148)}👩‍🔬…`],
  ])('shortens a long title between words and characters', async (text, title) => {
    expect((await readPassages({ title: text, passages: [{ text: SENTENCE }] })).title).toBe(title);
  });

  it.each(['', ' \n\t', '\u200b', '---'])('refuses %j as having no text', async (text) => {
    await expect(readText(text)).rejects.toMatchObject({ name: 'Failure', code: 'no_text' });
  });

  it.each([310_000, 4_000_000])('refuses %i words, saying how many they are', async (words) => {
    await expect(readText('word '.repeat(words))).rejects.toMatchObject({
      code: 'too_long',
      values: { words },
    });
  });

  it('refuses text past the limit', async () => {
    await expect(readText('a'.repeat(MAX_TEXT_BYTES + 1))).rejects.toMatchObject({ code: 'too_large' });
  });
});

describe('readDocument', () => {
  it.each([
    [docx([SENTENCE], 'Closures'), 'a.docx', 'Closures'],
    [docx([SENTENCE]), 'a.docx', 'a.docx'],
    [docx([SENTENCE]), undefined, ''],
  ])(
    'titles a document by itself, else by its name, and never by its first sentence',
    async (bytes, name, title) => {
      expect(flat(await readDocument({ bytes, name }))).toMatchObject({ title, text: SENTENCE });
    },
  );

  it.each([
    ['(anonymous)', ['Closures', SENTENCE], 'Closures'],
    ['PowerPoint Presentation', [SENTENCE], 'a.docx'],
    ['Microsoft Word - draft3.doc', [SENTENCE], 'a.docx'],
    ['無題のドキュメント', ['Closures', SENTENCE], 'Closures'],
    ['Presentation skills', ['Closures', SENTENCE], 'Presentation skills'],
  ])('makes of the declared title %s over %j the title %s', async (declared, paragraphs, title) => {
    expect((await readDocument({ bytes: docx(paragraphs, declared), name: 'a.docx' })).title).toBe(title);
  });

  it('does not take the headers of an email without a subject for its title', async () => {
    const bytes = Buffer.from(
      `From: ines@port.example\nSubject: (no subject)\nMIME-Version: 1.0\n\n${SENTENCE}`,
    );
    expect((await readDocument({ bytes, name: 'a.eml' })).title).toBe('a.eml');
  });

  it("leaves the caller's bytes as they were", async () => {
    const bytes = new Uint8Array(pdf([column([SENTENCE])]));
    expect(flat(await readDocument({ bytes }))).toEqual(flat(await readDocument({ bytes })));
  });
});

describe('readFile', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'cod-read-'));
  afterAll(() => rm(folder, { recursive: true }));

  it('reads a file by its extension', async () => {
    await writeFile(join(folder, 'notes.MD'), `**${SENTENCE}**`);
    expect(flat(await readFile(join(folder, 'notes.MD')))).toMatchObject({
      title: 'notes.MD',
      text: SENTENCE,
    });
  });

  it('says that a file is missing, or is a folder', async () => {
    await expect(readFile(join(folder, 'none.txt'))).rejects.toMatchObject({ code: 'file_not_found' });
    await expect(readFile(folder)).rejects.toMatchObject({ code: 'file_is_folder' });
  });

  it.each([
    ['huge.pdf', 'too_large'],
    ['huge.mp4', 'unsupported_media'],
  ])('refuses %s as %s', async (name, code) => {
    await writeFile(join(folder, name), '');
    await truncate(join(folder, name), MAX_BYTES + 1);
    await expect(readFile(join(folder, name))).rejects.toMatchObject({ code });
  });
});

describe('readLink', () => {
  it.each([
    ['/story.png', 'text/html', `<title>Closures</title><p>${SENTENCE}`, 'Closures'],
    ['/get/report.pdf?key=1', 'application/octet-stream', pdf([column([SENTENCE])]), 'report.pdf'],
    ['/raw/README.md', 'text/plain', `*${SENTENCE}*`, 'README.md'],
  ])('reads %s served as %s', async (path, type, body, title) => {
    const site = await startSite((_, response) => response.setHeader('content-type', type).end(body));
    const source = await readLink(site.url + path, { allowHosts: ['localhost'] });
    expect(source).toMatchObject({
      title,
      passages: [{ text: SENTENCE }],
      language: 'en',
      words: 7,
      privateHost: true,
    });
  });

  it('refuses a private address that is not allowed', async () => {
    const site = await startSite((_, response) => response.end(SENTENCE));
    await expect(readLink(site.url, { allowHosts: [] })).rejects.toMatchObject({ code: 'private_address' });
  });
});

describe('a link that stands for a document', () => {
  const read = (url) =>
    readLocation({ url, kind: 'paper', ifPrivate: 'private_paper' }, { allowHosts: ['localhost'] });

  it('gives the source its kind', async () => {
    const site = await startSite((_, response) => response.end(pdf([column([SENTENCE])])));
    expect(await read(site.url)).toMatchObject({ kind: 'paper', passages: [{ text: SENTENCE }] });
  });

  it.each([
    [401, 'private_paper'],
    [403, 'private_paper'],
    [404, 'private_paper'],
    [302, 'private_paper'],
    [503, 'site_unavailable'],
  ])('takes HTTP %i as %s', async (status, code) => {
    const site = await startSite(({ url }, response) =>
      response
        .writeHead(url === '/login' ? 200 : status, { location: '/login', 'content-type': 'text/html' })
        .end(`<p>${SENTENCE}`),
    );
    await expect(read(site.url)).rejects.toMatchObject({ code });
  });
});
