import { termsOf } from '../src/text/terms.ts';

/** Lower-cased words without stemming; in text without spaces, pairs of characters and runs of kana. */
function unigrams(text: string): string[] {
  return termsOf(text).map(({ start, end }) => text.slice(start, end).toLowerCase());
}

/** ROUGE-1 F1, from 0 to 100. */
export function rouge1(summary: string, reference: string): number {
  const [ours, theirs] = [unigrams(summary), unigrams(reference)];
  const total = ours.length + theirs.length;
  const matched = ours.filter((word) => theirs.includes(word) && theirs.splice(theirs.indexOf(word), 1));
  return (200 * matched.length) / total;
}
