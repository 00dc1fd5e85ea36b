import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitParts } from '../../src/text/parts.ts';

test.each([
  ['a paragraph', 22, ['One. Two three.\n\n', 'Go. Five six.']],
  ['a sentence', 20, ['One two three. ', 'Go five six.']],
  ['a Japanese sentence', 8, ['雨が降った。', '道が濡れた。']],
  ['a word', 9, ['one two ', 'three']],
  ['a grapheme', 12, ['👨‍👩‍👧', '👨‍👩‍👧']],
])('a part ends after %s when nothing larger fits', (_, limit, parts) => {
  expect(splitParts(parts.join(''), limit)).toEqual(parts);
});

test('parts keep to the limit, hold whole characters and lose nothing', () => {
  const unit = fc.constantFrom('a', ' ', '\n\n', '. ', '。', '𠮷', 'e\u0301');
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 200, size: 'max' }),
      fc.integer({ min: 2, max: 50 }),
      (text, limit) => {
        const parts = splitParts(text, limit);
        expect(parts.join('')).toBe(text);
        for (const part of parts) {
          expect(part.length).toBeLessThanOrEqual(limit);
          expect(part).toMatch(/^[^\p{M}\p{Cs}]\P{Cs}*$/u);
        }
      },
    ),
    { seed: 1 },
  );
});
