import type { Button, Overflow } from '@slack/types';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { canRetry, type Job } from '../../store/job.ts';
import { button, plainText } from './blocks.ts';

export const ACTIONS = {
  sparser: 'sparser',
  denser: 'denser',
  sources: 'sources',
  vote: 'vote',
  menu: 'menu',
  retry: 'retry',
  stopDigest: 'stop_digest',
  defaultStep: 'default_step',
  defaultLanguage: 'default_language',
} as const;

/** A button names its job and its target (a step, or which retry it is), so a double click is harmless. */
export interface Target {
  id: string;
  number: number;
}

export const encodeTarget = ({ id, number }: Target): string => `${id}:${number}`;

export function decodeTarget(value: string): Target {
  const [id = '', number] = value.split(':');
  return { id, number: Math.max(0, Math.trunc(Number(number)) || 0) };
}

export function retryButtons(job: Job): Button[] {
  const target = encodeTarget({ id: job.id, number: job.retries });
  return canRetry(job) ? [button(ACTIONS.retry, say(job.locale, 'retry'), target)] : [];
}

export function deleteMenu({ id, locale }: Job): Overflow {
  const options = [{ text: plainText(say(locale, 'delete')), value: encodeTarget({ id, number: 0 }) }];
  return { type: 'overflow', action_id: ACTIONS.menu, options };
}

/** It names the channel, not a job, so that it works on the Home tab too. */
export const stopDigestButton = (channel: string, locale: Locale): Button =>
  button(ACTIONS.stopDigest, say(locale, 'stopDigest'), channel);
