import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkup, toPlainText } from '../../src/slack/markup.ts';

const seeded = { seed: 20270102, numRuns: 300 };
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const links = (markup) => parseMarkup(markup).flatMap(({ url }) => url ?? []);
const prose = fc.string({
  unit: fc.oneof(fc.constantFrom('<', '>', '&', '|', '&amp;', '<@U1>', '<!here>', 'あ', '\n'), fc.string()),
});

test.each([
  ['<https://example.com/?a=0&amp;b=1>', 'https://example.com/?a=0&b=1'],
  ['<https://example.com/a|another.example>', 'https://example.com/a'],
  ['<http://example.com|example.com>', 'http://example.com'],
  ['see https://example.com/a?b=1&c=2.', 'https://example.com/a?b=1&c=2'],
  ['(https://example.com/a)', 'https://example.com/a'],
  ['https://example.com/Cod_(fish)', 'https://example.com/Cod_(fish)'],
  ['https://example.com/aを要約して', 'https://example.com/a'],
  ['<https://example.com/wiki/タラ>', 'https://example.com/wiki/タラ'],
  ['https://example.com/wiki/タラ を要約して', 'https://example.com/wiki/タラ'],
  ['https://example.com/wiki/となりのトトロを要約して', 'https://example.com/wiki/となりのトトロ'],
  ['https://example.com/café', 'https://example.com/café'],
])('%s links to %s', (markup, url) => {
  expect(links(markup)).toEqual([url]);
});

test('mentions, channels and addresses become the words that a reader saw', () => {
  const markup =
    '<@U1> <@U2|theo> <#C1|plans> <!here> <!subteam^S1|@ops> <mailto:a@example.com|a@example.com> a < b';
  expect(toPlainText(markup, new Map([['U1', 'Maya']]))).toBe(
    '@Maya @theo #plans @here @ops a@example.com a < b',
  );
});

test('escaped text comes back exactly, and is never a mention', () => {
  fc.assert(
    fc.property(prose, (text) => {
      const segments = parseMarkup(escaped(text));
      expect(toPlainText(escaped(text))).toBe(text);
      expect(segments.map(({ kind }) => kind)).not.toContain('user');
    }),
    seeded,
  );
});

test('a link is its address, whatever its label', () => {
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), fc.oneof(prose, fc.webUrl()), (url, label) => {
      expect(links(`<${escaped(url)}|${escaped(label)}>`)).toEqual([url]);
    }),
    seeded,
  );
});
