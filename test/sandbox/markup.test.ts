import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMrkdwn, toRichText } from '../../src/sandbox/blocks/mrkdwn.ts';
import { toMarkup } from '../../src/sandbox/driver/markup.ts';
import { plainText } from '../../src/sandbox/sandbox.ts';

it.each([
  ['https://example.com/?a=0&b=1.', '<https://example.com/?a=0&amp;b=1>.'],
  ['(see https://example.com/a_(b))', '(see <https://example.com/a_(b)>)'],
  ['https://example.com/a。要約して', '<https://example.com/a>。要約して'],
  ['https://example.com/aを要約して', '<https://example.com/a>を要約して'],
  ['「https://example.com/の要約」', '「<https://example.com/>の要約」'],
  ['https://example.com/a要約して', '<https://example.com/a>要約して'],
  ['https://example.com/wiki/東京タワーを要約して', '<https://example.com/wiki/東京タワー>を要約して'],
  ['example.com/a', '<http://example.com/a|example.com/a>'],
  ['[other.example](https://example.com/a)', '<https://example.com/a|other.example>'],
  ['@cod これ要約して @nobody in #general', '<@U0COD> これ要約して @nobody in <#C0GENERAL|general>'],
  ['theo@cod.com', 'theo@cod.com'],
  ['<!channel> & co', '&lt;!channel&gt; &amp; co'],
])('turns typed %s into the markup that Slack sends', (typed, markup) => {
  expect(toMarkup(typed, 'message')).toBe(markup);
});

it('reads back any unformatted text as it was typed', () => {
  const typed = fc.string({ unit: fc.constantFrom(...'a <>&|!;語', '&amp;', '&lt;', 'http://b.example/') });
  fc.assert(
    fc.property(typed, (text) => plainText({ text: toMarkup(text, 'message') }) === text),
    { seed: 1 },
  );
});

it('styles text only at word boundaries, as Slack does', () => {
  expect(parseMrkdwn('*_a_*')).toEqual([{ type: 'text', text: 'a', style: { bold: true, italic: true } }]);
  expect(parseMrkdwn('これは*重要*です')).toEqual([{ type: 'text', text: 'これは*重要*です' }]);
});

it('gives quotes, lists and code their own parts of rich text', () => {
  const typed =
    'Fee ~90~ `75`\n> one\n> two\n• a\n    ◦ b\n3. c\n4. d\n```\n*x* < https://a.example\n```\nEnd';
  const leaf = (text, style?) => ({ type: 'text', text, style });
  const section = (...elements) => ({ type: 'rich_text_section', elements });
  const list = (fields, ...items) => ({
    type: 'rich_text_list',
    ...fields,
    elements: items.map((text) => section(leaf(text))),
  });

  expect(toRichText(toMarkup(typed, 'message'))).toEqual([
    section(leaf('Fee '), leaf('90', { strike: true }), leaf(' '), leaf('75', { code: true }), leaf('\n')),
    { type: 'rich_text_quote', elements: [leaf('one\ntwo')] },
    list({ style: 'bullet', indent: 0 }, 'a'),
    list({ style: 'bullet', indent: 1 }, 'b'),
    list({ style: 'ordered', indent: 0, offset: 2 }, 'c', 'd'),
    {
      type: 'rich_text_preformatted',
      elements: [leaf('*x* < '), { type: 'link', url: 'https://a.example' }],
    },
    section(leaf('End')),
  ]);
});
