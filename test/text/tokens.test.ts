import { expect, test } from 'vitest';
import { tokenize } from '../../src/text/tokens.ts';

test.each([
  ["Ana's 3-year-old didn't pay $1,200.50.", "Ana 's 3-year-old did n't pay $ 1,200.50 ."],
  ['Mr. O’Neil (57) left the U.S. at 9:30... why?', 'Mr. O’Neil ( 57 ) left the U.S. at 9:30 ... why ?'],
  ['東京でSlackを使う。', '東京 で Slack を 使う 。'],
])('%s is split as the paper counts tokens', (text, tokens) => {
  expect(tokenize(text)).toEqual(tokens.split(' '));
});
