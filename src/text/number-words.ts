const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth';

function counting(words: string[], from: number, by = 1): [string, number][] {
  return words.map((word, at) => [word, from + at * by]);
}

export const NUMBER_WORDS: Map<string, number> = new Map([
  ...counting(ONES.split(' '), 0),
  ...counting(TENS.split(' '), 20, 10),
  ...counting(ORDINALS.split(' '), 1),
  ['两', 2],
]);

export const KANJI_DIGITS = '〇一二三四五六七八九';

/** Words that multiply the number before them. */
export const SCALES: Map<string, number> = new Map(
  Object.entries({
    ...{
      dozen: 12,
      hundred: 100,
      thousand: 1e3,
      lakh: 1e5,
      million: 1e6,
      crore: 1e7,
      billion: 1e9,
      trillion: 1e12,
    },
    ...{ k: 1e3, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, t: 1e12, tn: 1e12 },
    ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 億: 1e8, 亿: 1e8, 兆: 1e12 },
  }),
);

export const MONTHS: string[] =
  'january february march april may june july august september october november december'.split(' ');

/** Words that let a faithful summary state a number that the source never writes. */
export const IMPLIED_NUMBERS: Map<string, number[]> = new Map(
  Object.entries({
    ...{
      first: [1],
      second: [2],
      third: [3],
      both: [2],
      couple: [2],
      pair: [2],
      twice: [2],
      double: [2],
      doubled: [2],
      twins: [2],
    },
    ...{
      trio: [3],
      triple: [3],
      tripled: [3],
      treble: [3],
      thirds: [3],
      quarter: [4, 15, 25],
      quarters: [4],
    },
    ...{ half: [30, 50], decade: [10], fortnight: [2, 14], century: [100], noon: [12], midnight: [12] },
    ...{
      teens: [10],
      teenager: [10],
      teenagers: [10],
      teenage: [10],
      twenties: [20],
      thirties: [30],
      forties: [40],
    },
    ...{ fifties: [50], sixties: [60], seventies: [70], eighties: [80], nineties: [90] },
  }),
);
