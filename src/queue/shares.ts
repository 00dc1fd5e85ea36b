import type { PendingJob } from '../store/leases.ts';

/** The share of the places that one person's jobs may take. The rest are free for whoever comes next. */
const PERSONAL_SHARE = 0.75;
/** The share of the places that background jobs may take. */
const BACKGROUND_SHARE = 0.25;

/** The free jobs that leave nobody with more than their share: everyone's first, then everyone's second, and so on. */
function inTurns(asked: PendingJob[], concurrency: number): PendingJob[] {
  const most = Math.max(1, Math.floor(concurrency * PERSONAL_SHARE));
  const taken = new Map<string, number>();
  const numbered = [...asked.filter(({ held }) => held), ...asked.filter(({ free }) => free)].map((job) => {
    const turn = (taken.get(job.user) ?? 0) + 1;
    taken.set(job.user, turn);
    return { ...job, turn };
  });
  return numbered.filter(({ free, turn }) => free && turn <= most).sort((a, b) => a.turn - b.turn);
}

/** The jobs to queue now, in order. Background ones get only the places that no person's job needs. */
export function jobsToStart(pending: PendingJob[], concurrency: number): PendingJob[] {
  const asked = pending.filter(({ background }) => !background);
  const unasked = pending.filter(({ background }) => background);
  const spare = concurrency - asked.filter(({ held, free }) => held || free).length;
  const places = Math.min(spare, Math.ceil(concurrency * BACKGROUND_SHARE));
  const room = Math.max(0, places - unasked.filter(({ held }) => held).length);
  return [...inTurns(asked, concurrency), ...unasked.filter(({ free }) => free).slice(0, room)];
}
