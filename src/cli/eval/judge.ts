import { loadConfig } from '../../config.ts';
import { refuseFailed } from '../../evaluation/batch.ts';
import { type JudgedChain, judgingBatch, summarizeRatings } from '../../evaluation/judge.ts';
import { reportJudgement } from '../../evaluation/reports.ts';
import { Failure } from '../../failure.ts';
import { type BatchFlags, runWithProgress } from './batch.ts';

export async function judge(path: string, flags: BatchFlags & { json?: boolean }): Promise<void> {
  const { model, ...limits } = loadConfig();
  if (!model) throw new Failure('eval_needs_model', { feature: 'cod eval judge' });
  const chains: JudgedChain[] = [];
  const progress = await runWithProgress(path, judgingBatch(model, limits), flags, ({ ratings }, { votes }) =>
    chains.push({ ratings, votes: votes ?? [] }),
  );
  if (chains.length > 0) {
    const judgement = { model: model.model, ...summarizeRatings(chains) };
    console.log(flags.json ? JSON.stringify(judgement, null, 2) : reportJudgement(judgement));
  }
  refuseFailed(progress);
}
