import type { CheckResult } from '../../src/check/check.ts';
import type { Source } from '../../src/sources/source.ts';

/** Rules and prompt were tuned on `development` alone. */
export type Half = 'development' | 'held-out';

/** What one check call is asked. */
export interface Case {
  id: string;
  half: Half;
  source: Source;
  language: string;
  sentences: string[];
}

export type Scored<T extends Case> = T & { result: CheckResult };

export function halfOf(position: number): Half {
  return position % 2 === 0 ? 'development' : 'held-out';
}

export function isFlagged({ corrected, unsupported }: CheckResult['sentences'][number]): boolean {
  return corrected || unsupported.length > 0;
}
