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

/** A button names its job and a number (a step, or which retry it is), so a double click is harmless. */
interface ButtonValue {
  id: string;
  number: number;
}

export const encodeValue = ({ id, number }: ButtonValue): string => `${id}:${number}`;

export function decodeValue(value: string): ButtonValue {
  const [id = '', number] = value.split(':');
  return { id, number: Math.max(0, Math.trunc(Number(number)) || 0) };
}

export function retryButtons(job: Job): Button[] {
  const value = encodeValue({ id: job.id, number: job.retries });
  return canRetry(job) ? [button(ACTIONS.retry, say(job.locale, 'retry'), value)] : [];
}

export function deleteMenu({ id, locale }: Job): Overflow {
  const options = [{ text: plainText(say(locale, 'delete')), value: encodeValue({ id, number: 0 }) }];
  return { type: 'overflow', action_id: ACTIONS.menu, options };
}

/** It names the channel, not a job, so that it works on the Home tab too. */
export const stopDigestButton = (channel: string, locale: Locale): Button =>
  button(ACTIONS.stopDigest, say(locale, 'stopDigest'), channel);
