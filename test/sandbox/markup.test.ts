import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMrkdwn } from '../../src/sandbox/blocks/mrkdwn.ts';
import { toMarkup } from '../../src/sandbox/driver/markup.ts';
import { plainText } from '../../src/sandbox/sandbox.ts';

it.each([
  ['https://example.com/?a=0&b=1.', '<https://example.com/?a=0&amp;b=1>.'],
  ['(see https://example.com/a_(b))', '(see <https://example.com/a_(b)>)'],
  ['https://example.com/a。要約して', '<https://example.com/a>。要約して'],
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
