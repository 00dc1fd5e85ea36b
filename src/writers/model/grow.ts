import { ANCHOR_STEP, type Chain, type Draft, STEP_COUNT } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { type ChainRequest, salvage, streamDrafts } from './call.ts';
import type { Job } from './job.ts';
import { bestLadder, type Ladder, measure, withoutRepeats } from './ladder.ts';
import { chainMessages } from './prompt.ts';
import { anchorRequest, repairRequest } from './repair.ts';

const MAX_CALLS = 3;

export interface Growth {
  stage: Chain['stage'];
  ladder: Ladder;
}

/** Yields the ladder as it grows. */
export async function* grow(job: Job): AsyncGenerator<Growth> {
  let calls = 0;
  const call = (request: ChainRequest): AsyncGenerator<Draft[]> => {
    calls++;
    return streamDrafts(job, request);
  };
  let drafts: Draft[] = [];
  let ladder: Ladder | undefined;
  let failure: Failure | undefined;

  while (!ladder && calls < MAX_CALLS) {
    const earlier = drafts;
    try {
      for await (const fresh of call({
        purpose: calls ? 'repair' : 'chain',
        messages: chainMessages(job.text, job.target),
        steps: STEP_COUNT,
      })) {
        if (ladder && fresh.length === 0) break;
        const known = drafts.length;
        drafts = withoutRepeats([...earlier, ...fresh]);
        if (ladder) continue;
        for (let count = known + 1; count <= Math.min(drafts.length, ANCHOR_STEP - 1); count++)
          yield { stage: 'drafting', ladder: await measure(job, drafts.slice(0, count)) };
        if (drafts.length < ANCHOR_STEP) continue;
        ladder = await measure(job, drafts.slice(0, ANCHOR_STEP));
        if (flaws(job, ladder) > 0 && calls < MAX_CALLS) {
          const reply = await salvage(job, call(anchorRequest(job, ladder)));
          const rewrite = reply[ANCHOR_STEP - 1] ?? reply[0];
          const next = withoutRepeats([...drafts.slice(0, 2), ...(rewrite ? [rewrite] : [])]);
          const other = await measure(job, next);
          if (next.length === ANCHOR_STEP && flaws(job, other) < flaws(job, ladder)) ladder = other;
        }
        yield { stage: 'anchored', ladder };
      }
    } catch (error) {
      job.signal?.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      failure = error;
      if (!ladder && error.code !== 'model_malformed' && error.code !== 'model_length') throw error;
    }
  }
  if (!ladder) {
    if (drafts.length === 0) throw failure;
    return yield { stage: 'final', ladder: await measure(job, drafts) };
  }
  const candidates = drafts.slice(ANCHOR_STEP);
  ladder = await measure(job, withoutRepeats([...ladder.drafts, ...candidates]).slice(0, STEP_COUNT));
  while (calls < MAX_CALLS) {
    const request = repairRequest(job, ladder);
    if (!request) break;
    const fresh = await salvage(job, call(request));
    if (fresh.length === 0) break;
    candidates.push(...ladder.drafts, ...fresh);
    ladder = await bestLadder(job, ladder, candidates);
  }
  yield { stage: 'final', ladder };
}

function flaws({ target }: Job, { steps }: Ladder): number {
  const { unsupported = [], words = 0 } = steps.at(-1) ?? {};
  return unsupported.length + (words < target.length / 2 || words > target.length * 2 ? 0.5 : 0);
}
