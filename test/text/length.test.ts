import { expect, test } from 'vitest';
import { countWords, lengthIn, unitOf } from '../../src/text/length.ts';

test.each([
  ['', 0],
  ['Two words', 2],
  ['A well-known fact — isn’t it ?', 5],
  ['あ'.repeat(26), 10],
  ['Slack と GitHub を連携します。', 5],
  ['𠮷'.repeat(13), 5],
])('%j counts as %i words', (text, words) => {
  expect(countWords(text)).toBe(words);
});

test('characters are counted without spaces or combining marks, and a surrogate pair as one', () => {
  expect(lengthIn('characters', '𠮷野 家\nน้ำ')).toBe(5);
});

test('only languages written without spaces are measured in characters', () => {
  expect(['ja', 'zh', 'th', 'en', 'ko', 'und'].map(unitOf).join(' ')).toBe(
    'characters characters characters words words words',
  );
});
