import { ANCHOR_STEP, type Draft, STEP_COUNT } from '../../density/chain.ts';
import type { Calls } from './call.ts';
import type { Job } from './job.ts';
import { bestLadder, type Ladder, measure, withoutRepeats } from './ladder.ts';
import { repairRequest, stepsToRepair } from './repair-request.ts';

/** Repairs the steps around the anchor while calls are left and the model has something new to say. */
export async function repair(job: Job, calls: Calls, drafts: Draft[]): Promise<Ladder> {
  let candidates = drafts;
  let ladder = await measure(job, drafts.slice(0, STEP_COUNT));
  while (calls.anyLeft() && stepsToRepair(ladder).length > 0) {
    const known = candidates.length;
    const reply = await calls.salvage(await repairRequest(job, ladder));
    candidates = withoutRepeats([...candidates, ...newSteps(reply)]);
    if (candidates.length === known) break;
    ladder = await bestLadder(job, ladder, candidates);
  }
  return ladder;
}

/** A reply may hold the whole chain instead of the steps asked for. Its step 3 is then of no use. */
function newSteps(reply: Draft[]): Draft[] {
  return reply.length < STEP_COUNT ? reply : reply.slice(0, STEP_COUNT).toSpliced(ANCHOR_STEP - 1, 1);
}
