import type { Chain, Draft, Step } from '../../density/chain.ts';
import type { ChatMessage } from '../../model/completion.ts';
import type { Model } from '../../model/model.ts';
import type { Source } from '../../sources/source.ts';
import { assess } from '../analysis.ts';
import type { Target } from '../target.ts';
import type { WriteOptions } from '../writer.ts';

/** What is asked for, which is all that the wording of a task depends on. */
export interface Assignment {
  /** What the steps are measured against: always the whole source, whatever the model is shown. */
  source: Source;
  target: Target;
  focus?: string;
}

/** An assignment, and the means to carry it out. */
export interface Plan extends Assignment, Pick<WriteOptions, 'signal' | 'onCall'> {
  model: Model;
  /** The model's window, which is less than its setting once its server has reported an overflow. */
  contextTokens: number;
}

/** What every call for one chain shares. */
export interface Writing extends Plan {
  /** The messages that show the source, or notes on it. */
  opening: ChatMessage[];
}

/** The part of a chain that changes while it is written. */
export type Progress = Pick<Chain, 'stage' | 'steps' | 'defect' | 'outcomes' | 'focusAbsent'>;

export async function measure({ source, target, signal }: Writing, drafts: Draft[]): Promise<Step[]> {
  return (await assess({ source, language: target.language, drafts }, signal)).steps;
}
