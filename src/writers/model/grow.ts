import { ANCHOR_STEP, type Chain, type Draft, STEP_COUNT } from '../../density/chain.ts';
import type { Failure } from '../../failure.ts';
import { settleAnchor } from './anchor.ts';
import { type Calls, type ChainRequest, createCalls, modelFailure } from './call.ts';
import { followUp } from './follow-up.ts';
import type { Job } from './job.ts';
import { type Ladder, measure, withoutRepeats } from './ladder.ts';
import { chainMessages, sentencesIn } from './prompt.ts';
import { repair } from './repair.ts';

export interface Growth {
  stage: Chain['stage'];
  ladder: Ladder;
  defect?: Chain['defect'];
}

/** What a call for the whole chain gave. Three or more drafts mean that the third has been shown. */
interface Outcome {
  /** Without repeats. */
  drafts: Draft[];
  failure?: Failure;
}

const WORTH_ASKING_AGAIN = new Set<Failure['code']>(['model_malformed', 'model_length']);

/** Yields the ladder as it grows: steps 1 and 2, then the anchor, then the repaired whole. */
export async function* grow(job: Job): AsyncGenerator<Growth> {
  const calls = createCalls(job);
  let drafts: Draft[] = [];
  // A weak model's short ladder is its answer. One that is short because a call failed may do better next time.
  const final = (ladder: Ladder): Growth => {
    const interrupted = calls.anyFailed() && ladder.steps.length < STEP_COUNT;
    return { stage: 'final', ladder, defect: interrupted ? 'interrupted' : undefined };
  };

  while (drafts.length < ANCHOR_STEP && calls.anyLeft()) {
    const { drafts: fresh, failure } = yield* streamChain(job, calls, chainRequest(job, drafts));
    if (fresh.length >= ANCHOR_STEP) {
      if (failure?.code !== 'model_context') return yield final(await repair(job, calls, fresh));
      // This comes to light only as a reply ends. A summary of part of a source must not pass for the whole.
      return yield {
        stage: 'final',
        ladder: await measure(job, fresh.slice(0, STEP_COUNT)),
        defect: 'source-cut',
      };
    }
    if (failure && WORTH_ASKING_AGAIN.has(failure.code) && calls.anyLeft()) continue;
    if (failure && drafts.length === 0) throw failure;

    const known = drafts.length;
    drafts = withoutRepeats([...drafts, ...fresh]);
    if (failure || drafts.length === known) break;
  }

  if (drafts.length < ANCHOR_STEP) return yield final(await measure(job, drafts));
  const ladder = await settleAnchor(job, calls, drafts);
  yield { stage: 'anchored', ladder };
  yield final(await repair(job, calls, around(ladder, drafts)));
}

/** Repeats are dropped as they come, so the anchor is the third distinct summary and never needs renumbering. */
async function* streamChain(job: Job, calls: Calls, request: ChainRequest): AsyncGenerator<Growth, Outcome> {
  let drafts: Draft[] = [];
  let anchored: Ladder | undefined;
  let failure: Failure | undefined;
  try {
    for await (const reply of calls.stream(request)) {
      // Once step 3 is shown, a repair is a better use of a call than starting over.
      if (anchored && reply.length === 0) break;
      const known = drafts.length;
      drafts = withoutRepeats(reply);
      for (let count = known + 1; count <= Math.min(drafts.length, ANCHOR_STEP - 1); count++)
        yield { stage: 'drafting', ladder: await measure(job, drafts.slice(0, count)) };
      if (!anchored && drafts.length >= ANCHOR_STEP) {
        anchored = await settleAnchor(job, calls, drafts);
        yield { stage: 'anchored', ladder: anchored };
      }
      if (reply.length > STEP_COUNT) break;
    }
  } catch (error) {
    failure = modelFailure(job, error);
  }
  if (anchored) return { drafts: around(anchored, drafts), failure };
  return { drafts: failure ? [] : drafts, failure };
}

function chainRequest(job: Job, tooFew: Draft[]): ChainRequest {
  const messages =
    tooFew.length === 0
      ? chainMessages(job.text, job.target)
      : followUp(job, tooFew, ['Write all five steps. Each must add entities, and none may repeat another.']);
  return { messages, sentences: sentencesIn(job.target), choices: Array(STEP_COUNT).fill([]) };
}

/** The settled first three steps, followed by the drafts that came after them. */
function around(anchored: Ladder, drafts: Draft[]): Draft[] {
  return withoutRepeats([...anchored.drafts, ...drafts.slice(ANCHOR_STEP)]);
}
