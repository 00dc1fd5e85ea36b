import type { Subject } from '../../store/request.ts';
import { hasFewWords } from './few-words.ts';
import { parseMarkup } from './markup.ts';
import { attached, type SlackMessage } from './message.ts';

export type Content = Pick<SlackMessage, 'text'> & Partial<Pick<SlackMessage, 'files' | 'attachments'>>;

export type Offered = Extract<Subject, { kind: 'text' | 'link' | 'file' }>;

/** What a message offers for summary. Both lists are empty when it is only a few words. */
export interface Offer {
  /** Its documents, its links or its text. */
  main: Offered[];
  /** Screenshots, and words such as “Socket.io” that Slack linked by itself: meant only if nothing else can be. */
  incidental: Offered[];
}

const MEDIA = /^(?:image|video|audio)\//;

export function offerOf({ text, files = [], attachments = [] }: Content): Offer {
  const offer: Offer = { main: [], incidental: [] };
  for (const { id, name, mimetype } of files) {
    offer[MEDIA.test(mimetype ?? '') ? 'incidental' : 'main'].push({
      kind: 'file',
      id,
      name: name ?? undefined,
    });
  }
  if (!hasFewWords(text)) return offer.main.length > 0 ? offer : { ...offer, main: [{ kind: 'text', text }] };

  const labels = new Map(
    parseMarkup(text).flatMap((segment) => (segment.kind === 'link' ? [[segment.url, segment.label]] : [])),
  );
  for (const [url, label] of labels) {
    offer[url === `http://${label}` && !label?.includes('/') ? 'incidental' : 'main'].push({
      kind: 'link',
      url,
    });
  }
  if (offer.main.length > 0 || attachments.length === 0) return offer;
  const forwarded = offerOf(attached({ attachments }));
  return { main: forwarded.main, incidental: [...offer.incidental, ...forwarded.incidental] };
}

/** All of a message's text, for when it has nothing longer to offer. */
export function textOf({ text, attachments = [] }: Content): string {
  return [text, attached({ attachments }).text].filter(Boolean).join('\n\n');
}

/** The first list that has anything in it. */
export const firstOf = <T>(...lists: T[][]): T[] => lists.find((list) => list.length > 0) ?? [];
