import type { NewJob } from '../store/intake.ts';
import { isUnasked, type Job } from '../store/job.ts';
import type { Bot } from './bot.ts';

type Parts = Pick<Bot, 'store' | 'dispatcher'>;

/** Stores a job and has it run. Returns its id, or nothing if its key has been seen. */
export async function enqueue({ store, dispatcher }: Parts, job: NewJob): Promise<string | undefined> {
  const id = await store.jobs.add(job);
  if (id && job.input) dispatcher.submit(id, isUnasked(job.ask) ? 'background' : undefined);
  return id;
}

/** Erases what a job holds now, and has its messages removed from Slack. */
export async function deleteCard({ store, dispatcher }: Parts, job: Job): Promise<void> {
  await store.jobs.erase(job);
  dispatcher.submit(job.id);
}
