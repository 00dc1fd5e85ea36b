import { expect, it } from 'vitest';
import { firstPlaceShares, measurePreference } from '../../src/evaluation/preference.ts';

it('gives each step its percentage, and zeros for no votes', () => {
  expect(firstPlaceShares([2, 2, 3, 5])).toEqual([0, 50, 25, 0, 25]);
  expect(firstPlaceShares([])).toEqual([0, 0, 0, 0, 0]);
});

it('gives the median and expected step, leaving out chains without votes', () => {
  expect(measurePreference([[1, 2], [], [3, 5]])).toMatchObject({
    chains: 2,
    votes: 4,
    medianStep: 2.5,
    expectedStep: 2.75,
  });
  expect(measurePreference([[5, 1, 2]]).medianStep).toBe(2);
});

it("gives Fleiss' kappa", () => {
  // Agreement is (1 + 1/3) / 2, and by chance (4/6)² + (2/6)², so kappa is (2/3 - 5/9) / (4/9).
  expect(
    measurePreference([
      [1, 1, 1],
      [1, 2, 2],
    ]).kappa,
  ).toBeCloseTo(0.25);
  expect(
    measurePreference([
      [1, 1],
      [4, 4],
    ]).kappa,
  ).toBe(1);
  expect(
    measurePreference([
      [1, 2],
      [2, 1],
    ]).kappa,
  ).toBe(-1);
});

it.each([
  [[[1, 2, 3]], 'two or more chains'],
  [[[1], [2]], 'two or more votes on each'],
  [[[1, 2, 2], [2]], 'these have 1 to 3'],
  [
    [
      [3, 3],
      [3, 3],
    ],
    'same step',
  ],
])('says why kappa is undefined for %j', (ballots, why) => {
  expect(measurePreference(ballots)).toMatchObject({
    kappa: null,
    kappaUndefined: expect.stringContaining(why),
  });
});
