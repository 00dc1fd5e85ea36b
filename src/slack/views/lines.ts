import type { RichTextElement } from '@slack/types';
import { type Citation, GAP } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import type { Heading } from '../../store/job.ts';
import { clip, leaf } from './blocks.ts';
import { quotePlaceLeaves } from './sources.ts';

export interface Layout {
  heading: Heading;
  locale: Locale;
  /** From `fitted`. */
  room: number;
  /** Sets a line's words, if they are to be more than plain. */
  style?: (text: string) => RichTextElement[];
}

/** About what a link to a message adds to the blocks. */
const LINK_LENGTH = 200;

/** Each distinct place once. A web page has only the first quotation's, since its links would all read alike. */
function placesOf({ support, places }: Citation, { heading, locale }: Layout): RichTextElement[] {
  const byPlace = new Map<string, RichTextElement[]>();
  support.forEach((quote, at) => {
    const key = JSON.stringify(places?.[at] ?? null);
    if (!byPlace.has(key)) byPlace.set(key, quotePlaceLeaves(heading, quote, places?.[at], locale));
  });
  return [...byPlace.values()].flat();
}

/** A line each, followed by its places. Short of room, the first lines lose theirs: the outcome is in the last. */
export function lineLeaves(lines: Citation[], layout: Layout): RichTextElement[] {
  const { room, style = (text) => [leaf(text)] } = layout;
  const firstLinked = lines.length - Math.floor(room / LINK_LENGTH);
  // Lines wrap, so a blank one sets them apart, unless a gap does.
  const breakBefore = (at: number): string => {
    if (at === 0) return '';
    return lines[at]?.sentence === GAP || lines[at - 1]?.sentence === GAP ? '\n' : '\n\n';
  };
  return lines.flatMap((line, at) => [
    ...style(breakBefore(at) + clip(line.sentence, room)),
    ...(at >= firstLinked ? placesOf(line, layout) : []),
  ]);
}
