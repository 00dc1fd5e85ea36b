import { expect, it } from 'vitest';
import { MAX_SOURCE_WORDS } from '../../../src/sources/limits.ts';
import { readDocument } from '../../../src/sources/read.ts';
import { column, pdf } from '../../support/pdf.ts';

const SLOW = { timeout: 120_000 };

it('stops at the word limit, and judges the whole length by the pages so far', SLOW, async () => {
  const dense = column(Array(50).fill('a '.repeat(60)));
  // Only a reader that never sees the empty pages takes them to be as full as the rest.
  const pages = [...Array(MAX_SOURCE_WORDS / 3000 + 1).fill(dense), ...Array(899).fill([])];
  await expect(readDocument({ bytes: pdf(pages) })).rejects.toMatchObject({
    code: 'too_long',
    values: { words: 3_000_000 },
  });
});

it('stops a small file that inflates hugely, and reads the next', SLOW, async () => {
  const bytes = pdf([[{ draw: ' '.repeat(300 * 2 ** 20) }]]);
  await expect(readDocument({ bytes })).rejects.toMatchObject({ code: 'too_heavy' });
  const next = await readDocument({ bytes: pdf([column(['The harbour was dredged.'])]) });
  expect(next.words).toBe(4);
});
