import type { RichTextBlock, RichTextElement } from '@slack/types';
import { type Citation, GAP, type Step } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import type { Place } from '../../sources/source.ts';
import type { Heading } from '../../store/job.ts';
import { clip, filled, fitted, leaf, message, note, type View } from './blocks.ts';
import { linkLeaf, placeLeaves } from './heading.ts';

/** A link that makes a browser scroll to a quotation. A few words do, and are likelier than many to match the page. */
function linkToText(link: string, quote: string): string {
  const opening =
    /^(?:\S+ ){0,5}\S+/.exec(quote.slice(0, 200).split(/ \| |\n|(?<=[、。])/)[0] ?? '')?.[0] ?? '';
  // Through a buffer, since half a surrogate pair can't be encoded.
  const words = encodeURIComponent(Buffer.from(opening).toString()).replaceAll('-', '%2D');
  return `${link.split('#')[0]}#:~:text=${words}`;
}

/** Where a quotation stands. On a web page, its own words locate it. */
export function quotePlaceLeaves(
  heading: Heading,
  quote: string,
  place: Place | null | undefined,
  locale: Locale,
): RichTextElement[] {
  return !place && heading.link
    ? [leaf(' · '), linkLeaf(say(locale, 'onPage'), linkToText(heading.link, quote))]
    : placeLeaves(heading, place, locale);
}

function quotations(
  { support, places }: Citation,
  heading: Heading,
  locale: Locale,
  each: number,
): RichTextElement[] {
  if (support.length === 0) return [leaf(say(locale, 'noSupport'), { italic: true })];
  return support.flatMap((quote, index) => {
    const place = places?.[index];
    return [
      leaf((index > 0 ? '\n' : '') + clip(quote, each)),
      ...(place || each > 100 ? quotePlaceLeaves(heading, quote, place, locale) : []),
    ];
  });
}

/** Each sentence of a step, over the source's words behind it and their places. */
export function sourcesView(
  { step, sources }: Step,
  heading: Heading,
  locale: Locale,
  isAnswer = false,
): View {
  const title = say(locale, isAnswer ? 'answerSourcesTitle' : 'sourcesTitle', { step });
  const blocks = fitted((room) => {
    const each = Math.ceil(room / 8);
    const shown = sources.filter(({ sentence }) => sentence !== GAP).slice(0, Math.ceil(room / 40));
    const elements = shown.flatMap((citation): RichTextBlock['elements'] => {
      const { sentence, support } = citation;
      const claim = filled([leaf(clip(sentence, each), { bold: true }), leaf('\n')]);
      return [
        // An extracted sentence is its own source, and is shown once.
        ...(support.join() === sentence ? [] : [{ type: 'rich_text_section' as const, elements: claim }]),
        { type: 'rich_text_quote', elements: filled(quotations(citation, heading, locale, each)) },
      ];
    });
    return [
      note(title),
      elements.length > 0 ? { type: 'rich_text', elements } : note(say(locale, 'noSupport')),
    ];
  });
  return message([title, ...sources.flatMap(({ support }) => support)].join('\n'), blocks);
}
