import type {
  Button,
  ContextBlock,
  KnownBlock,
  PlainTextElement,
  RichTextBlock,
  RichTextElement,
  RichTextText,
} from '@slack/types';
import { escapeMarkup } from '../markup.ts';

/** Other people's text goes only into rich-text leaves and plain text, where it can't ping, link or format. */
export interface View {
  text: string;
  blocks?: KnownBlock[];
}

/** Slack refuses blocks from about 11,000 characters, a limit that it doesn't document. */
export const MAX_BLOCKS_LENGTH = 9500;

const graphemes = new Intl.Segmenter();

/** Shortens to at most `max` UTF-16 units, between characters. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  // The margin lets the segmenter see the whole character at the cut.
  const cut = graphemes.segment(text.slice(0, max + 32)).containing(max - 1)?.index;
  return `${text.slice(0, cut)}…`;
}

/** Builds from less and less text until Slack would take it. Escapes and bold can multiply a text's size. */
export function fitted(build: (room: number) => KnownBlock[]): KnownBlock[] {
  for (let room = MAX_BLOCKS_LENGTH; ; room = Math.floor(room * 0.8)) {
    const blocks = build(room);
    if (JSON.stringify(blocks).length <= MAX_BLOCKS_LENGTH || room < 50) return blocks;
  }
}

/** Like `clip`, but never inside an escape such as `&amp;`. */
export const clipEscaped = (markup: string, max: number): string =>
  clip(markup, max).replace(/&[a-z]*…$/, '…');

/** `text` is what notifications and screen readers get. Slack parses it as markup and takes 4,000 characters. */
export function message(text: string, blocks: KnownBlock[]): Required<View> {
  return { text: clipEscaped(escapeMarkup(clip(text, 3900)), 3900), blocks };
}

export const plainText = (text: string): PlainTextElement => ({ type: 'plain_text', text, emoji: false });

export const leaf = (text: string, style?: RichTextText['style']): RichTextText => ({
  type: 'text',
  text,
  style,
});

/** Slack refuses an empty leaf. */
export const filled = (elements: RichTextElement[]): RichTextElement[] =>
  elements.filter((element) => element.type !== 'text' || element.text !== '');

export function paragraph(...elements: RichTextElement[]): RichTextBlock {
  return { type: 'rich_text', elements: [{ type: 'rich_text_section', elements: filled(elements) }] };
}

export const note = (text: string): ContextBlock => ({
  type: 'context',
  elements: [plainText(clip(text, 600))],
});

export function button(action: string, label: string, value: string): Button {
  return { type: 'button', action_id: action, text: plainText(label), value };
}
