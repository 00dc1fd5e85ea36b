export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** Counts of runs of four words, as in Zyte's article-extraction benchmark. */
function shingles(text: string): Map<string, number> {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  for (let start = 0; start < Math.max(words.length - 3, Math.min(words.length, 1)); start++) {
    const shingle = words.slice(start, start + 4).join(' ');
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);
const mean = (values: number[]): number => sum(values) / values.length;

/** Precision and recall are averaged over pages. A page that gave no text has a recall of 0 and no precision. */
export function score(pages: { found: string; truth: string }[]): Score {
  const precisions: number[] = [];
  const recalls: number[] = [];
  for (const page of pages) {
    const found = shingles(page.found);
    const truth = shingles(page.truth);
    const shared = sum([...found].map(([shingle, count]) => Math.min(count, truth.get(shingle) ?? 0)));
    if (found.size > 0) precisions.push(shared / sum(found.values()));
    if (truth.size > 0) recalls.push(shared / sum(truth.values()));
  }
  const precision = mean(precisions);
  const recall = mean(recalls);
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}
