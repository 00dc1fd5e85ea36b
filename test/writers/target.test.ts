import { expect, test } from 'vitest';
import { MAX_SOURCE_WORDS } from '../../src/sources/limits.ts';
import type { Source } from '../../src/sources/source.ts';
import { targetFor } from '../../src/writers/target.ts';
import { sourceOf } from '../support/sources.ts';

const english = (words: number): Source => sourceOf('word '.repeat(words));
const japanese = (characters: number): Source => sourceOf('あ'.repeat(characters), 'ja');

test.each([
  [1000, undefined, 80],
  [150, undefined, 50],
  [40, undefined, 20],
  [1000, 120, 120],
  [100, 120, 50],
])('a source of %i words, with %s asked for, gets steps of %i', (words, asked, length) => {
  expect(targetFor(english(words), { words: asked })).toEqual({ language: 'en', unit: 'words', length });
});

test('a Japanese summary is measured in characters, whatever the source', () => {
  expect(targetFor(english(1000), { language: 'ja' })).toEqual({
    language: 'ja',
    unit: 'characters',
    length: 208,
  });
});

test('there is nothing to condense under 40 words or 100 Japanese characters', () => {
  expect(() => targetFor(english(39), {})).toThrow('nothing to condense');
  expect(() => targetFor(japanese(99), {})).toThrow('nothing to condense');
  expect(targetFor(japanese(100), {}).length).toBe(49);
});

test('a source past the limit is refused with the limit named', () => {
  expect(targetFor(english(MAX_SOURCE_WORDS), {}).length).toBe(80);
  expect(() => targetFor(english(MAX_SOURCE_WORDS + 1), {})).toThrow('up to 300,000');
});

test('megabytes without a space are too long, however few words they make', () => {
  expect(() => targetFor({ ...english(50), passages: [{ text: '1,'.repeat(2_500_000) }] }, {})).toThrow(
    'up to 300,000',
  );
});
