import type { Run } from '../../queue/run.ts';
import type { Summary } from '../../store/summaries.ts';
import type { CallReport } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import type { Presenter } from '../delivery/presenter.ts';

/** A run, with the means to show its progress and to count what it spends. */
export interface Task extends Run {
  presenter: Pick<Presenter, 'showPlaceholder' | 'showProgress'>;
  onCall: (report: CallReport) => void;
}

/** What one kind of job does. It saves the job's heading, then yields its summary as that grows, or throws a `Failure`. */
export type Work = (bot: Bot, task: Task) => AsyncGenerator<Summary>;
