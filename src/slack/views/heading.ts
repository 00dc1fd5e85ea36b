import type { RichTextElement } from '@slack/types';
import { say } from '../../phrases/phrases.ts';
import type { Heading, Request } from '../../store/request.ts';
import { clip, leaf, type Message, message, paragraph } from './blocks.ts';

export const MAX_TITLE = 150;
const MAX_LINK = 2000;

/** The title, linked only ever to the address that the requester gave. */
export function title({ title, link }: Heading): RichTextElement {
  const text = clip(title, MAX_TITLE) || '…';
  const style = { bold: true };
  return link && link.length <= MAX_LINK ? { type: 'link', url: link, text, style } : leaf(text, style);
}

/** The message whose thread holds a command's card. */
export function parentView({ user, locale }: Request, heading: Heading): Message {
  const asked = say(locale, 'askedFor');
  const { text, blocks } = message(asked + clip(heading.title, MAX_TITLE), [
    paragraph({ type: 'user', user_id: user }, leaf(asked), title(heading)),
  ]);
  return { text: `<@${user}>${text}`, blocks };
}
