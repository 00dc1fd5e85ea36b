import type { RichTextElement } from '@slack/types';
import { placeLabel } from '../../citations.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import type { Place } from '../../sources/source.ts';
import type { Heading, Job } from '../../store/job.ts';
import { clip, leaf, message, paragraph, type View } from './blocks.ts';

export const MAX_TITLE = 150;
const MAX_LINK = 2000;

export const linkLeaf = (text: string, url: string | undefined, style?: { bold: true }): RichTextElement =>
  url && url.length <= MAX_LINK ? { type: 'link', url, text, style } : leaf(text, style);

/** The title, linked only ever to the address that the asker gave. */
const title = ({ title, link }: Heading): RichTextElement =>
  linkLeaf(clip(title, MAX_TITLE), link, { bold: true });

/** Nothing for a source without a title, such as a thread or most pastes. */
export const titleLine = (heading: Heading): RichTextElement[] =>
  heading.title ? [title(heading), leaf('\n')] : [];

function linkTo({ link }: Heading, place: Place): string | undefined {
  if ('message' in place) return place.message;
  const isPdf = /\.pdf$|\/pdf\//i.test(URL.parse(link ?? '')?.pathname ?? '');
  return 'page' in place && isPdf ? `${link?.split('#')[0]}#page=${place.page}` : undefined;
}

/** A place, to follow the words that stand there: a link wherever one can lead to it. */
export function placeLeaves(
  heading: Heading,
  place: Place | null | undefined,
  locale: Locale,
): RichTextElement[] {
  if (!place) return [];
  const label = placeLabel(place, locale);
  if (!('message' in place)) return [leaf(' · '), linkLeaf(label, linkTo(heading, place))];
  // A date after a task would pass for its deadline, so an arrow marks it as a link, and it stays on one line.
  return [leaf(' '), linkLeaf(`→ ${label}`.replaceAll(' ', '\u00a0'), linkTo(heading, place))];
}

/** The message whose thread holds a command's card. */
export function parentView({ user, locale }: Job, heading: Heading): View {
  const asked = heading.title
    ? say(locale, 'askedFor')
    : say(locale, heading.talk ? 'askedForThread' : 'askedForText');
  const { text, blocks } = message(asked + clip(heading.title, MAX_TITLE), [
    paragraph({ type: 'user', user_id: user }, leaf(asked), title(heading)),
  ]);
  return { text: `<@${user}>${text}`, blocks };
}
