import { isBrief } from '../../text/length.ts';
import { parseMarkup } from './markup.ts';

/** The words of a message around its links and mentions. */
export function wordsAround(markup: string): string {
  return parseMarkup(markup)
    .map((segment) => (segment.kind === 'text' ? segment.text : ' '))
    .join('')
    .trim();
}

/** Whether a message is too short to be a source itself, and so is about something else. */
export const hasFewWords = (markup: string): boolean => isBrief(wordsAround(markup));
