import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extract } from '../../../src/sources/extract.ts';

const read = (text, name?) => extract({ bytes: Buffer.from(text, 'utf8'), name });
const mail = (body, type = 'text/plain; charset=utf-8', from = 'Ines <ines@port.example>') =>
  `From: ${from}\nSubject: Pier\nMIME-Version: 1.0\nContent-Type: ${type}\n\n${body}`;
const multipart = (...parts) =>
  mail(`${parts.map((part) => `--b\n${part}\n`).join('')}--b--`, 'multipart/mixed; boundary=b');
const said = async (text) =>
  (await read(text)).passages.flatMap(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : []));

it('reads the subject, the people, the date and the body once', async () => {
  const { title, kind, passages, omitted } = await read(
    readFileSync(new URL('fixtures/mail.eml', import.meta.url)),
  );
  expect({ title, kind, omitted }).toEqual({ title: 'Renewal proposal', kind: 'email', omitted: [] });
  expect(passages[0]).toEqual({
    text: 'From: Dana Whitfield <dana@lumen.example>\nTo: maya@corp.example\nDate: Mon, 18 Jan 2027 09:12\nSubject: Renewal proposal',
  });
  expect(passages.filter(({ text }) => text.includes('€61,500'))).toMatchObject([
    { speaker: 'Dana Whitfield' },
  ]);
});

it.each([
  ['iso-2022-jp', '\x1b$B2q5D$O?eMKF|\x1b(B', '会議は水曜日'],
  ['windows-1252\nContent-Transfer-Encoding: quoted-printable', 'It=92s =8020', 'It’s €20'],
  ['shift_jis\nContent-Transfer-Encoding: base64', 'ie+LYw==', '会議'],
])('reads a body in %j', async (charset, body, text) => {
  expect(await said(mail(body, `text/plain; charset=${charset}`))).toEqual([`Ines: ${text}`]);
});

it.each([
  ['utf-8', '\x89\xef\x8b\x63\x82\xcd\x90\x85\x97\x6a'],
  ['utf-8\nContent-Transfer-Encoding: base64', 'ie+LY4LNkIWXag=='],
])('refuses a body that claims to be %j and is not', async (charset, body) => {
  const bytes = Buffer.from(mail(body, `text/plain; charset=${charset}`), 'latin1');
  await expect(extract({ bytes })).rejects.toMatchObject({ code: 'unknown_encoding' });
});

describe('earlier messages', () => {
  it.each([
    [
      'Gmail',
      'Yes.\n\nOn Mon, Jan 18, 2027 at 9:12 AM Owen Hale <\nowen@port.example> wrote:\n\n> Shall we dredge?',
    ],
    [
      'Apple Mail',
      'Yes.\n\n> On 18 Jan 2027, at 09:12, Owen Hale <owen@port.example> wrote:\n>\n> Shall we dredge?',
    ],
    ['Thunderbird', 'Yes.\nOn 1/18/27 09:12, Owen Hale wrote:\n> Shall we dredge?'],
    [
      'Gmail in Japanese',
      'Yes.\n\n2027年1月18日(月) 9:12 Owen Hale <owen@port.example>:\n\n> Shall we dredge?',
    ],
    [
      'Outlook',
      'Yes.\n________\nFrom: Owen Hale <owen@port.example>\nSent: Monday\nTo: Ines\n\nShall we dredge?',
    ],
    [
      'Outlook in Japanese',
      'Yes.\n\n差出人: Owen Hale <owen@port.example>\n送信日時: 2027年1月18日\n\nShall we dredge?',
    ],
    [
      'a forward',
      'Yes.\n\n---------- Forwarded message ---------\nFrom: Owen Hale <owen@port.example>\nDate: Monday\n\nShall we dredge?',
    ],
  ])('are kept under their writer as %s quotes them', async (_, body) => {
    expect(await said(mail(body))).toEqual(['Ines: Yes.', 'Owen Hale: Shall we dredge?']);
  });

  it('are told from answers between them, in HTML alone', async () => {
    const html =
      '<p>On 1/18/27 09:12, Owen wrote:</p><blockquote>Dredge?</blockquote>Yes.<blockquote>In May?</blockquote><p>Yes.</p>';
    expect(await said(mail(html, 'text/html'))).toEqual([
      'Owen: Dredge?',
      'Ines: Yes.',
      'Owen: In May?',
      'Ines: Yes.',
    ]);
  });

  it('are not given to the sender when nobody is named', async () => {
    expect((await read(mail('> We pay.\nNo.'))).passages.slice(1)).toEqual([
      { text: '> We pay.' },
      { speaker: 'Ines', text: 'No.' },
    ]);
  });

  it('are read once when they are both quoted and attached', async () => {
    const attached = `Content-Type: message/rfc822\nContent-Disposition: attachment\n\n${mail('Dredge?\n\nIt costs £9.', undefined, 'Owen <o@port.example>')}`;
    expect(await said(multipart('\nYes.\n\nOwen wrote:\n> Dredge?', attached))).toEqual([
      'Ines: Yes.',
      'Owen: Dredge?',
      'Owen: It costs £9.',
    ]);
  });

  it('each appear once under their writer, however programs nested them', async () => {
    const reply = fc.record({
      name: fc.constantFrom('Owen', 'Marit Dahl', '田中'),
      isOutlook: fc.boolean(),
      isBelow: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(reply, { minLength: 1, maxLength: 6 }), async (replies) => {
      let body = 'Message 0.';
      for (const [index, { name, isOutlook, isBelow }] of replies.entries()) {
        const own = `Message ${index + 1}.`;
        const quoted = `On 1/${index + 1}/27 09:12, ${name} wrote:\n${body.replace(/^/gm, '> ')}`;
        if (isOutlook) body = `${own}\n\nFrom: ${name} <a@port.example>\nSent: ${index + 1} May\n\n${body}`;
        else body = isBelow ? `${quoted}\n\n${own}` : `${own}\n\n${quoted}`;
      }
      const expected = [...replies, { name: 'Ines' }].map(({ name }, index) => `${name}: Message ${index}.`);
      expect((await said(mail(body))).sort()).toEqual(expected.sort());
    });
    await fc.assert(property, { seed: 11, numRuns: 80 });
  });
});

it('keeps what one message itself says several times', async () => {
  expect(await said(mail('None\n\nNone\n\nNone'))).toHaveLength(3);
});

it('names attached files as left out, but not a signature', async () => {
  const file = (type, name) =>
    `Content-Type: ${type}\nContent-Disposition: attachment; filename="${name}"\n\nx`;
  const text = multipart(
    '\nSee this.',
    file('application/pdf', '=?UTF-8?B?6LOH5paZ?=.pdf'),
    file('application/pkcs7-signature', 'smime.p7s'),
  );
  expect((await read(text)).omitted).toEqual([{ what: 'files', names: ['資料.pdf'] }]);
});

it('knows an email under the wrong name, and takes no memo for one', async () => {
  expect((await read(`\ufeff${mail('Hello')}`, 'saved.txt')).title).toBe('Pier');
  const memo = 'To: All staff\nFrom: Ines\nDate: 5 May\nThe pier is closed.';
  expect(await read(memo)).toEqual({ passages: [{ text: memo }] });
  await expect(read('Not found', 'a.eml')).rejects.toMatchObject({ code: 'damaged_document' });
});
