import type { Subject } from '../../store/request.ts';
import { hasFewWords } from './few-words.ts';
import { parseMarkup } from './markup.ts';
import { attached, type SlackMessage } from './message.ts';

export type Content = Pick<SlackMessage, 'text'> & Partial<Pick<SlackMessage, 'files' | 'attachments'>>;

/** The files, links or text that a message offers for summary. Empty when it is only a few words. */
export function subjectsOf({ text, files = [], attachments = [] }: Content): Subject[] {
  const uploads = files.map(({ id, name }): Subject => ({ kind: 'file', id, name: name ?? undefined }));
  if (!hasFewWords(text)) return uploads.length > 0 ? uploads : [{ kind: 'text', text }];

  const urls = parseMarkup(text).flatMap((segment) => (segment.kind === 'link' ? [segment.url] : []));
  const subjects = [...uploads, ...[...new Set(urls)].map((url): Subject => ({ kind: 'link', url }))];
  return subjects.length > 0 || attachments.length === 0 ? subjects : subjectsOf(attached({ attachments }));
}

/** All of a message's text, for when it has nothing longer to offer. */
export function textOf({ text, attachments = [] }: Content): string {
  return [text, attached({ attachments }).text].filter(Boolean).join('\n\n');
}
