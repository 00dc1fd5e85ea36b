import type { Model } from '../../model/model.ts';
import type { Source } from '../../sources/source.ts';
import type { Target } from '../target.ts';
import type { WriteOptions } from '../writer.ts';

/** What every call for one chain shares. */
export interface Job extends Pick<WriteOptions, 'signal' | 'onCall'> {
  model: Model;
  contextTokens: number;
  /** What the steps are checked against: always the whole source. */
  source: Source;
  /** What the model reads: the source's text, or notes on it. */
  text: string;
  target: Target;
}
