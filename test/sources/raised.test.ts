import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lower, raise, readRaised } from '../../src/sources/readers/raised.ts';

test.each([
  ['holds 10', '6', '', 'holds 10⁶'],
  ['3 × 10', '−4', '', '3 × 10⁻⁴'],
  ['3 × 10 ', '4', '', '3 × 10 ⁴'],
  ['2', 'k+1', '', '2^(k+1)'],
  ['40 m', '2', '', '40 m²'],
  ['面積は40km', '2', '', '面積は40km²'],
  ['E = mc', '2', '', 'E = mc²'],
  ['(a + b)', '2', '', '(a + b)²'],
  ['Ca', '2+', '', 'Ca²⁺'],
  ['dated by ', '14', 'C alone', 'dated by ¹⁴C alone'],
  ['the 1', 'st', '', 'the 1st'],
  ['Dredgex', '™', '', 'Dredgex™'],
  ['$11', '99', '', '$11.99'],
  ['£1,011.', '50', '', '£1,011.50'],
  ['in 2019', '3', '', 'in 2019'],
  ['$500', '2', '', '$500'],
  ['420,000', '2', '', '420,000'],
  ['by 12%', '4', '', 'by 12%'],
  ['the harbour.', '12', '', 'the harbour.'],
  ['the harbour', '1,3–5', '', 'the harbour'],
  ['(see above)', '2', '', '(see above)'],
  ['(2019-2020)', '2', '', '(2019-2020)'],
  ['10', '[6]', '', '10'],
  ['港である', '※1', '', '港である'],
  ['', '1', 'A berth is a mooring', 'A berth is a mooring'],
  ['Sold out ', 'until May', '', 'Sold out until May'],
])('%s with a raised %s', (before, run, after, expected) => {
  expect(before + readRaised(before, run, after) + after).toBe(expected);
});

test('lowered text uses subscripts only where every character has one', () => {
  expect([lower('2'), lower('max'), lower('eff')]).toEqual(['₂', 'ₘₐₓ', '_(eff)']);
});

test('raised or lowered digits never join the number before them', () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(), (base, run) => {
      for (const shifted of [raise(`${run}`), lower(`${run}`), readRaised(`${base}`, `${run}`)])
        expect(`${base}${shifted}`.match(/\d+/g)).toEqual([`${base}`]);
    }),
    { seed: 11 },
  );
});
