interface Page {
  found: string;
  truth: string;
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** Counts of runs of `length` words. */
function shingles(text: string, length: number): Map<string, number> {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  for (let start = 0; start < Math.max(words.length - length + 1, Math.min(words.length, 1)); start++) {
    const shingle = words.slice(start, start + length).join(' ');
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;

/** Precision is not a number when no text was found, and nor is recall when there was none to find. */
function compare({ found, truth }: Page, length: number): Omit<Score, 'f1'> {
  const ours = shingles(found, length);
  const theirs = shingles(truth, length);
  const shared = sum([...ours].map(([shingle, count]) => Math.min(count, theirs.get(shingle) ?? 0)));
  return { precision: shared / sum(ours.values()), recall: shared / sum(theirs.values()) };
}

function withF1({ precision, recall }: Omit<Score, 'f1'>): Score {
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) || 0 };
}

/** Zyte's score: runs of four words, with precision and recall averaged over the pages that have one. */
export function score(pages: Page[]): Score {
  const rows = pages.map((page) => compare(page, 4));
  const average = (key: 'precision' | 'recall'): number =>
    mean(rows.map((row) => row[key]).filter(Number.isFinite));
  return withF1({ precision: average('precision'), recall: average('recall') });
}

/** One page's score over single words, in any case. A page that gave no text has an F1 of 0. */
export function scoreWords({ found, truth }: Page): Score {
  return withF1(compare({ found: found.toLowerCase(), truth: truth.toLowerCase() }, 1));
}
