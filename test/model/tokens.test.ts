import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { wasCut } from '../../src/model/tokens.ts';
import { ferry } from '../support/ferry.ts';

const TEXTS = {
  English: ferry(),
  Japanese:
    '市議会は火曜日、古いフェリーを二隻の電気船に置き換えることを決めました。運賃は当面据え置かれます。',
  'a table':
    '| Region   | 2026      | 2027      |\n|----------|-----------|-----------|\n| North    | 1,204.50  | 1,377.25  |\n',
  code: 'function total(items) {\n        return items.reduce((sum, { price }) => sum + price, 0);\n}\n',
};

const prompt = (content) => [{ role: 'user' as const, content }];
const repeated = (text, length) => text.repeat(Math.ceil(length / text.length)).slice(0, length);

test.each([2047, 2048, 2050])('%i tokens for 12,784 characters of English is a cut', (counted) => {
  expect(wasCut(prompt(repeated(TEXTS.English, 12_784)), counted)).toBe(true);
});

test.each(Object.entries(TEXTS))(
  '%s is cut when half is missing, and not when it happens to be a window’s size',
  (_, text) => {
    const length = Math.floor((4096 * text.length * 20) / encode(text.repeat(20)).length);
    expect(wasCut(prompt(repeated(text, length)), 4096)).toBe(false);
    expect(wasCut(prompt(repeated(text, 2 * length)), 4096)).toBe(true);
  },
);

test('a placeholder for a count is not a cut', () => {
  expect(wasCut(prompt(repeated(TEXTS.English, 12_784)), 0)).toBe(false);
});

test('a long prompt is judged by its whole length', () => {
  const messages = [{ role: 'user', content: 'The ferry sails at six. '.repeat(40_000) }];
  expect([wasCut(messages, 240_100), wasCut(messages, 150_100)]).toEqual([false, true]);
});
