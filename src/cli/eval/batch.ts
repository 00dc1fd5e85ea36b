import { type Batch, type BatchOptions, type Progress, runBatch } from '../../evaluation/batch.ts';
import type { ArticleLine } from '../../evaluation/records.ts';
import { parseNumber } from '../../options.ts';
import { withProgress } from '../progress.ts';

export interface BatchFlags {
  out?: string;
  concurrency?: string;
}

const BAR_WIDTH = 24;
const MAX_CONCURRENCY = 64;

function progressBar({ total, done, failed }: Progress): string {
  const filled = '█'.repeat(Math.floor((BAR_WIDTH * (done + failed.length)) / total));
  return `${filled.padEnd(BAR_WIDTH, '░')} ${done} of ${total}${failed.length > 0 ? `, ${failed.length} failed` : ''}`;
}

export function runWithProgress<Input extends ArticleLine, Result extends object>(
  path: string,
  batch: Batch<Input, Result>,
  { out, concurrency = '4' }: BatchFlags,
  onResult: BatchOptions<Input, Result>['onResult'],
): Promise<Progress> {
  const options = {
    out,
    onResult,
    concurrency: parseNumber('--concurrency', concurrency, 1, MAX_CONCURRENCY),
  };
  return withProgress('Reading', (status) =>
    runBatch(path, batch, { ...options, onProgress: (progress) => status(progressBar(progress)) }),
  );
}
