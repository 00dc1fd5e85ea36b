import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findNumbers } from '../../src/text/numbers.ts';

const valuesIn = (text: string): unknown[] => findNumbers(text).map(({ values }) => values[0]);

test.each([
  [
    1200,
    [
      '1,200',
      '1200',
      '１，２００',
      '千二百',
      '一二〇〇',
      '1.2k',
      'twelve hundred',
      'one thousand two hundred',
      '๑๒๐๐',
      '१२००',
    ],
  ],
  [1_200_000, ['1.2 million', '$1.2m', '£1.2million', '120万', '百二十万', '１２０万', '1,200千']],
  [
    125_000_000,
    ['1億2500万', '1 億 2 千 5 百万', '1.25億', '12500万', 'one hundred and twenty-five million'],
  ],
  [35_000, ['3万5千', '3万5000', '三万五千', 'thirty-five thousand']],
  [24, ['two dozen', 'Twenty-fourth', '24th', '二十四']],
  [4_100_000_000, ['4.1bn', '4.1 billion', '41億']],
])('%i is read from each of its spellings', (value, spellings) => {
  expect(spellings.map(valuesIn)).toEqual(spellings.map(() => [value]));
});

test('numbers that only stand next to each other stay apart', () => {
  expect(valuesIn('1.7 million four years ago, 3-1, 2019 2020, one two')).toEqual([
    1_700_000, 4, 3, 1, 2019, 2020, 1, 2,
  ]);
});

test('a number word inside another word is no number', () => {
  expect(valuesIn('someone often listens to a millionaire')).toEqual([]);
});

test('any whole number is read back from its grouped digits and from its 万 form', () => {
  fc.assert(
    fc.property(fc.integer({ min: 10_000, max: 99_999_999 }), (value) => {
      const japanese = `${Math.floor(value / 10_000)}万${value % 10_000 || ''}円`;
      expect(valuesIn(`${value.toLocaleString('en')} yen, ${japanese}`)).toEqual([value, value]);
    }),
    { seed: 1 },
  );
});
