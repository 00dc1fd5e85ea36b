import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toPassages } from '../../src/sources/passages.ts';
import { align } from '../../src/text/alignment.ts';
import { indexSentences } from '../../src/text/sentence-index.ts';

const indexOf = (text: string) => indexSentences(toPassages(text));
const index = indexOf(
  'The ferry stopped running in May. Gulls nested on the pier. A new bridge opens next spring. The mayor was pleased.',
);

test('a sentence that fuses two source sentences is aligned to both', () => {
  expect(align('The ferry stopped running, but a new bridge opens next spring.', index)).toEqual([2, 0]);
});

test('a sentence that shares no word with the source is aligned to nothing', () => {
  expect(align('Cats purr.', index)).toEqual([]);
});

test('Japanese is aligned although it has no spaces', () => {
  expect(align('新しい橋が来春開通。', indexOf('渡し船は廃止された。来春には新しい橋が開通する。'))).toEqual([
    1,
  ]);
});

/** The definition, with no thought for speed. */
function alignPlainly(summary: string[], source: string[][]): number[] {
  const grams = (words: string[], size: number): string[] =>
    words.slice(size - 1).map((_, at) => words.slice(at, at + size).join());
  const f1 = (positions: number[], size: number): number => {
    const theirs = positions.flatMap((position) => grams(source[position] ?? [], size));
    const total = theirs.length + grams(summary, size).length;
    const shared = grams(summary, size).filter(
      (gram) => theirs.includes(gram) && theirs.splice(theirs.indexOf(gram), 1),
    );
    return (2 * shared.length) / Math.max(1, total);
  };
  const score = (positions: number[]): number => f1(positions, 1) + f1(positions, 2);
  const chosen: number[] = [];
  for (;;) {
    const scores = source.map((_, position) =>
      chosen.includes(position) ? 0 : score([...chosen, position]),
    );
    if (Math.max(...scores) <= score(chosen)) return chosen;
    chosen.push(scores.indexOf(Math.max(...scores)));
  }
}

test('the alignment is exactly the greedy one by ROUGE-1 plus ROUGE-2', () => {
  const sentence = fc.array(fc.constantFrom('ant', 'bee', 'cow', 'dog', 'elk', 'fox', 'gnu'), {
    minLength: 1,
  });
  fc.assert(
    fc.property(sentence, fc.array(sentence, { minLength: 1 }), (summary, source) => {
      const indexed = indexOf(source.map((words) => words.join(' ')).join('\n\n'));
      expect(align(summary.join(' '), indexed)).toEqual(alignPlainly(summary, source));
    }),
    { seed: 1, numRuns: 300 },
  );
});
