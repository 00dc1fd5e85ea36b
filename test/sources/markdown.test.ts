import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_ELEMENTS, MAX_NESTING } from '../../src/sources/limits.ts';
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
  ['numbered lists', '3. Dredge\n3. Survey', '3. Dredge\n\n4. Survey'],
  ['struck text', '~~90~~75 on <strike>Monday</strike> Thursday', '75 on Thursday'],
  ['raised and lowered text', '10<sup>6</sup> or 10^6^ of CO<sub>2</sub>', '10⁶ or 10⁶ of CO₂'],
  ['hidden text', '7<span style="display:none">0</span>5', '75'],
  [
    'footnotes',
    'In 2019[^3]: nine.\n\n[^3]: Ibid.\n[^4]: See *above*.',
    'In 2019: nine.\n\nIbid.\n\nSee above.',
  ],
  ['equations', '$2*3*4$ for **$5** or **$6**', '$2*3*4$ for $5 or $6'],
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

it.each([
  ['cells', `|a|b|\n|-|-|\n${'|1|2|\n'.repeat(MAX_ELEMENTS / 2)}`],
  ['lines', `a${'\n'.repeat(MAX_ELEMENTS * 3)}b`],
])('refuses more %s than the limit', (_, markdown) => {
  expect(() => extractMarkdown(markdown)).toThrow(expect.objectContaining({ code: 'too_many_elements' }));
});

it('keeps every word, in order, whatever marks stand between them', () => {
  const marks = fc.constantFrom(
    ' ',
    '\n',
    '\n\n',
    ' *',
    '** ',
    ' `',
    ' $',
    '$ ',
    '^ ',
    ' [^1] ',
    '\n# ',
    '\n> ',
    '\n- ',
  );
  fc.assert(
    fc.property(fc.array(marks), (between) => {
      const markdown = between.map((mark, index) => `w${index}x${mark}`).join('');
      expect(flat(extractMarkdown(markdown)).text.match(/w\d+x/g)).toEqual(markdown.match(/w\d+x/g));
    }),
    { seed: 11 },
  );
});
