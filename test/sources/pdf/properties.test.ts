import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Failure } from '../../../src/failure.ts';
import { sourceText } from '../../../src/sources/passages.ts';
import { extractPdf } from '../../../src/sources/readers/pdf/pdf.ts';
import { column, type Mark, pdf } from '../../support/pdf.ts';

const SEEDED = { seed: 11, numRuns: 60 };
const SLOW = 60_000;

const wordsOf = async (marks: Mark[], landscape = false) =>
  sourceText(await extractPdf(pdf([marks], { landscape }))).split(/\s+/);

const word = fc.constantFrom('quay', 'boat', 'dune', 'pond', 'hope', 'bend', 'deep');
const line = fc.array(word, { minLength: 5, maxLength: 6 }).map((words) => words.join(' '));
const lines = fc.array(line, { minLength: 3, maxLength: 8 });

it('reads any number of columns in order, however they are stored', { timeout: SLOW }, () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(lines, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      async (columns, byRow) => {
        const marks = columns.flatMap((texts, index) => column(texts, 40 + index * 190, 500));
        if (byRow) marks.sort((a, b) => b.y - a.y);
        expect(await wordsOf(marks, true)).toEqual(columns.flat().join(' ').split(' '));
      },
    ),
    SEEDED,
  ),
);

it('reads the same words with line numbers, overprinting and hidden text added', { timeout: SLOW }, () => {
  const hidden = fc.record({
    text: fc.nat().map(String),
    x: fc.integer({ min: 0, max: 590 }),
    y: fc.integer({ min: 600, max: 800 }),
    style: fc.constantFrom('1 g', '3 Tr', '0 0 1 1 re W n'),
  });
  return fc.assert(
    fc.asyncProperty(lines, fc.nat(900), fc.array(hidden), async (halves, first, unseen) => {
      const texts = halves.map((half) => `${half} ${half}`);
      const numbers = column(
        texts.map((_, index) => String(first + index)),
        30,
      );
      const marks = [...unseen, ...numbers, ...column(texts), ...column(texts, 72.3)];
      expect(await wordsOf(marks)).toEqual(texts.join(' ').split(' '));
    }),
    SEEDED,
  );
});

it('never runs a raised or lowered number into its neighbours', { timeout: SLOW }, () => {
  const number = fc.integer({ min: 1, max: 9999 }).map(String);
  const script = fc.record({
    text: number,
    size: fc.integer({ min: 5, max: 8 }),
    rise: fc.constantFrom(-3, -1.5, 3, 5),
  });
  return fc.assert(
    fc.asyncProperty(number, script, number, async (base, { text, size, rise }, after) => {
      // Helvetica's digits are 0.556 of its size wide.
      const x = 72 + base.length * 5.56;
      const marks = [
        { text: base, x: 72, y: 700 },
        { text, x, y: 700 + rise, size },
        { text: ` ${after} boats`, x: x + text.length * 0.556 * size, y: 700 },
      ];
      for (const found of (await wordsOf(marks)).join(' ').match(/\d+/g) ?? ['none'])
        expect([base, text, after]).toContain(found);
    }),
    SEEDED,
  );
});

it('reads or refuses a file with any one byte changed', { timeout: SLOW }, () => {
  const file = pdf([column(['The harbour was dredged in the spring.']), column(['港の工事は春に始まる。'])]);
  return fc.assert(
    fc.asyncProperty(fc.nat(file.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await extractPdf(Uint8Array.from(file).fill(byte, at, at + 1)).catch((error) => error);
      expect(outcome instanceof Failure || outcome.passages.length > 0).toBe(true);
    }),
    SEEDED,
  );
});
