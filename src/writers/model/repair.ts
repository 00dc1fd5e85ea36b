import { ANCHOR_STEP, STEP_COUNT } from '../../density/chain.ts';
import type { ChainRequest } from './call.ts';
import type { Job } from './job.ts';
import type { Ladder } from './ladder.ts';
import { describe, requestMessages } from './prompt.ts';

const NUMBERS = Array.from({ length: STEP_COUNT }, (_, at) => at + 1);

/** Asks for step 3 alone, which a reader is waiting for. */
export function anchorRequest(job: Job, ladder: Ladder): ChainRequest {
  return request(job, ladder, [ANCHOR_STEP], job.target.length);
}

/** Asks for every step but the anchor that is absent or breaks a rule. Undefined when there is none. */
export function repairRequest(job: Job, ladder: Ladder): ChainRequest | undefined {
  const { steps, verdicts } = ladder;
  const wanted = NUMBERS.filter((number) => {
    const verdict = verdicts[number - 1];
    const holdsBackAnchor = number === ANCHOR_STEP - 1 && !verdicts[number]?.denser;
    const sound = verdict?.grounded && verdict.sameLength && verdict.denser;
    return number !== ANCHOR_STEP && (!sound || holdsBackAnchor);
  });
  return wanted.length > 0 ? request(job, ladder, wanted, steps[ANCHOR_STEP - 1]?.words ?? 0) : undefined;
}

function request(job: Job, { steps }: Ladder, wanted: number[], length: number): ChainRequest {
  const kept = steps.filter(({ step }) => !wanted.includes(step));
  const unsupported = steps.filter(({ step }) => wanted.includes(step)).flatMap((step) => step.unsupported);
  const lines = [
    ...kept.map(({ step, summary }) => `Step ${step}: ${summary}`),
    unsupported.length > 0 ? `Not in the source, so leave out: ${[...new Set(unsupported)].join('; ')}` : '',
    `Write only step ${wanted.join(', step ')}, ${describe({ ...job.target, length })}.`,
  ];
  const messages = requestMessages(job.text, lines.filter(Boolean).join('\n'));
  return { purpose: 'repair', messages, steps: wanted.length };
}
