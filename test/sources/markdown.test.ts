import { expect, it } from 'vitest';
import { MAX_NESTING } from '../../src/sources/limits.ts';
import { extractMarkdown } from '../../src/sources/readers/markdown/markdown.ts';
import { flat } from '../support/sources.ts';

it.each([
  ['emphasis and links', 'A **bold** [link](https://example.com) to `code`.', 'A bold link to code.'],
  ['wrapped lines', 'One\r\nsentence.', 'One sentence.'],
  ['a stray zero byte', 'Text.\0', 'Text.'],
  ['wrapped Japanese', '日本語の\n文章です。', '日本語の文章です。'],
  ['bold inside Japanese', 'これは**「重要」**です。', 'これは「重要」です。'],
  ['lists', '- One\n  - Two\n- [x] Three', 'One\n\nTwo\n\n[x] Three'],
  ['tables', '| Plan | Price |\n| - | - |\n| Team | $8 |', 'Plan | Price\n\nTeam | $8'],
  ['code', '```js\nif (a < b) {\n  go();\n}\n```', 'if (a < b) {\n  go();\n}'],
  ['badges and comments', '[![build](b.svg)](ci)\n\n<!-- todo -->\n\nText<br>more', 'Text\nmore'],
  [
    'tags that are being talked about',
    'Put <script> in List<T> at <path>.',
    'Put <script> in List<T> at <path>.',
  ],
  ['a rule at the top', '---\n\nText\n\n---\n\nMore', 'Text\n\nMore'],
])('turns %s into plain text', (_, markdown, text) => {
  expect(flat(extractMarkdown(markdown)).text).toBe(text);
});

it('takes the title from front matter, which is not part of the text', () => {
  expect(flat(extractMarkdown('---\ntitle: "A plan"\ndraft: true\n---\nText'))).toEqual({
    title: 'A plan',
    text: 'Text',
  });
});

it('takes the title from the first heading otherwise', () => {
  expect(flat(extractMarkdown('# A *plan*\n\nText\n\n# Appendix')).title).toBe('A plan');
});

it('refuses nesting past the limit, rather than dropping what lies inside', () => {
  expect(() => extractMarkdown(`${'>'.repeat(MAX_NESTING * 2)} Text`)).toThrow(
    expect.objectContaining({ code: 'too_deep' }),
  );
});
