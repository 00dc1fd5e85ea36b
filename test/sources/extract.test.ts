import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { checkLabels, extract } from '../../src/sources/extract.ts';
import { zip } from '../support/documents.ts';
import { flat } from '../support/sources.ts';

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');
const textOf = async (bytes: Uint8Array, name?: string, contentType?: string): Promise<string> =>
  flat(await extract({ bytes, name, contentType })).text;

const JAPANESE = '来週の会議は水曜日の午後に変わりました。資料は前日までに共有してください。';
const SHIFT_JIS = Buffer.from(
  '97888f5482cc89ef8b6382cd9085976a93fa82cc8cdf8ce382c995cf82ed82e882dc82b582bd8142' +
    '8e9197bf82cd914f93fa82dc82c582c98ba4974c82b582c482ad82be82b382a28142',
  'hex',
);
const EUC_JP = Buffer.from(
  'cde8bdb5a4ceb2f1b5c4a4cfbfe5cdcbc6fca4ceb8e1b8e5a4cbcad1a4efa4eaa4dea4b7a4bfa1a3' +
    'bbf1cec1a4cfc1b0c6fca4dea4c7a4cbb6a6cdada4b7a4c6a4afa4c0a4b5a4a4a1a3',
  'hex',
);
const WESTERN =
  'The café’s owner said that the “new” menu would be ready for the opening – and cost less than €20.';
const WINDOWS_1252 = latin1(
  'The caf\xe9\x92s owner said that the \x93new\x94 menu would be ready for the opening \x96 and cost less than \x8020.',
);

describe('encodings', () => {
  it.each([
    ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${JAPANESE}`), JAPANESE],
    ['UTF-16 LE', utf16(`\ufeff${JAPANESE}`), JAPANESE],
    ['UTF-16 BE', utf16(`\ufeff${JAPANESE}`).swap16(), JAPANESE],
    ['UTF-16 with no byte-order mark', utf16(WESTERN), WESTERN],
    ['UTF-16 that is all ASCII', utf16('The ferry is late again.'), 'The ferry is late again.'],
    ['ISO-2022-JP', latin1('\x1b$B2q5D$O\x1b(B 3 \x1b$B?eMKF|\x1b(B'), '会議は 3 水曜日'],
    ['Shift_JIS', SHIFT_JIS, JAPANESE],
    ['EUC-JP', EUC_JP, JAPANESE],
    ['Windows-1252', WINDOWS_1252, WESTERN],
  ])('reads an unlabelled text in %s', async (_, bytes, text) => {
    expect(await textOf(bytes, 'notes.txt')).toBe(text);
  });

  it.each([
    ['only in <meta>', '<meta charset="Shift_JIS">', 'text/html'],
    [
      'in a late <meta>',
      `<!--${'-'.repeat(5000)}--><meta http-equiv="Content-Type" content="text/html; charset=x-sjis">`,
      'text/html',
    ],
    ['in the header, against <meta>', '<meta charset="euc-jp">', 'text/html; charset="Shift_JIS"'],
    ['nowhere', '', 'text/html'],
  ])('reads a Shift_JIS page with the charset %s', async (_, head, contentType) => {
    expect(await textOf(Buffer.concat([latin1(`${head}<p>`), SHIFT_JIS]), undefined, contentType)).toBe(
      JAPANESE,
    );
  });

  it('reads a page converted to UTF-8 that kept its old label', async () => {
    expect(await textOf(Buffer.from(`<meta charset="shift_jis"><p>${JAPANESE}`))).toBe(JAPANESE);
  });

  it.each([
    ['one zero byte', Buffer.from('The ferry\0 is late.')],
    ['a replacement character of its own', Buffer.from('The ferry\ufffd is late.')],
    ['one bad byte in a long text', latin1(`${'The ferry is late. '.repeat(100)}\xff`)],
    ['a bad byte outside the text', latin1('<!-- \xff --><html><p>The ferry is late.')],
  ])('reads UTF-8 with %s', async (_, bytes) => {
    expect(await textOf(bytes, undefined, 'text/plain; charset=utf-8')).toMatch(/^The ferry.? is late/);
  });

  it('recognises a page in UTF-16 on standard input', async () => {
    expect(await textOf(utf16(`\ufeff<!DOCTYPE html><p>${JAPANESE}`))).toBe(JAPANESE);
  });

  it('is not led by a <meta> tag that a text merely mentions', async () => {
    const bytes = Buffer.concat([latin1('Use <meta charset="koi8-r">. '), SHIFT_JIS]);
    expect(await textOf(bytes, 'a.txt')).toContain(JAPANESE);
  });

  it.each([
    ['Shift_JIS labelled UTF-8', SHIFT_JIS, 'text/plain; charset=utf-8'],
    ['Windows-1252 labelled UTF-8', WINDOWS_1252, 'text/plain; charset=utf-8'],
    ['Shift_JIS labelled Western', SHIFT_JIS, 'text/plain; charset=iso-8859-1'],
  ])('names the encoding as the problem with %s', async (_, bytes, contentType) => {
    await expect(textOf(bytes, undefined, contentType)).rejects.toMatchObject({ code: 'unknown_encoding' });
  });
});

describe('formats', () => {
  it.each([
    [undefined, '# Plan\n\n*Soon*', 'Plan\n\nSoon'],
    [undefined, '<p>Soon &amp; often', 'Soon & often'],
    [undefined, '<ana> 2 * 3 * 4 is 24', '<ana> 2 * 3 * 4 is 24'],
    ['notes.txt', '# Plan\n\n*Soon*', '# Plan\n\n*Soon*'],
    ['notes.txt', 'PDFs start with %PDF-1.7', 'PDFs start with %PDF-1.7'],
    ['README.md', '<div>Logo</div>\n\n*Soon*', 'Logo\n\nSoon'],
    ['example.com', '<!-- saved --><html><p>Soon', 'Soon'],
  ])('reads %s holding %j', async (name, content, text) => {
    expect(await textOf(Buffer.from(content), name)).toBe(text);
  });

  it("reads all of a Slack canvas, with its checklist's ticks", async () => {
    const html = `<div><h1>Launch</h1><div data-section-style='7'><ul><li class='checked'>Book</li><li class=''>Pay</li></ul></div><p class="line">Soon</p></div>`;
    expect(
      flat(
        await extract({ bytes: Buffer.from(html), name: 'v1.2', contentType: 'application/vnd.slack-docs' }),
      ),
    ).toEqual({
      title: 'Launch',
      text: 'Launch\n\n[x] Book\n\n[ ] Pay\n\nSoon',
    });
  });

  const compoundFile = (stream: string): Buffer => Buffer.concat([latin1('\xd0\xcf\x11\xe0'), utf16(stream)]);

  it.each([
    ['a TIFF', latin1('II*\0'), 'unsupported_image'],
    ['a HEIC', latin1('\0\0\0\x18ftypheic'), 'unsupported_image'],
    ['an MP4', latin1('\0\0\0\x20ftypisom'), 'unsupported_media'],
    ['a gzip', gzipSync('text'), 'unsupported_archive'],
    ['a zip', zip({ 'a.txt': 'text' }), 'unsupported_archive'],
    ['an XLSX', zip({ 'xl/workbook.xml': '<workbook/>' }), 'unsupported_spreadsheet'],
    ['an XLS', compoundFile('Workbook'), 'unsupported_spreadsheet'],
    ['a DOC', compoundFile('WordDocument'), 'unsupported_office'],
    ['an MSG', compoundFile('__substg1.0_0037001F'), 'unsupported_outlook'],
    ['an ODT', zip({ mimetype: 'application/vnd.oasis.opendocument.text' }), 'unsupported_office'],
    ['an RTF', latin1('{\\rtf1 text}'), 'unsupported_office'],
    ['a feed', latin1('<?xml version="1.0"?><rss></rss>'), 'unsupported_type'],
    ['a program', latin1('\x7fELF\x02\x01\0\0'), 'unsupported_type'],
  ])('refuses %s by its bytes, naming what can be read', async (_, bytes, code) => {
    await expect(textOf(bytes)).rejects.toMatchObject({
      code,
      message: expect.stringContaining('PDF, DOCX, PPTX'),
    });
  });

  it.each([
    [{ name: 'sales.CSV' }, 'unsupported_spreadsheet'],
    [{ name: 'logo.svg' }, 'unsupported_image'],
    [{ contentType: 'audio/mpeg' }, 'unsupported_media'],
  ])('refuses %j by its label', (labels, code) => {
    expect(() => checkLabels(labels)).toThrow(expect.objectContaining({ code }));
  });

  it.each(['png', 'jpeg', 'webp', 'gif'] as const)(
    'looks for text in a %s picture, whatever it is called',
    async (format) => {
      const blank = sharp({ create: { width: 80, height: 80, channels: 3, background: 'white' } });
      expect(() => checkLabels({ name: `a.${format}`, contentType: `image/${format}` })).not.toThrow();
      await expect(textOf(await blank.toFormat(format).toBuffer(), 'a.txt')).rejects.toMatchObject({
        code: 'picture_without_text',
      });
    },
  );

  it('says that an Office file has a password', async () => {
    await expect(textOf(compoundFile('EncryptedPackage'), 'a.docx')).rejects.toMatchObject({
      code: 'password_protected',
    });
  });

  it('does not read an error message saved as a PDF', async () => {
    await expect(textOf(latin1('Not found'), 'a.pdf')).rejects.toMatchObject({ code: 'damaged_document' });
  });
});
