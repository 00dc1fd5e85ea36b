import type { RichTextBlock, RichTextElement, RichTextSection } from '@slack/types';
import { readingCaveats } from '../../caveats.ts';
import type { LeftOut, Line } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { type PhraseName, say } from '../../phrases/phrases.ts';
import { linksOf } from '../../recap/lines.ts';
import type { Heading, Job } from '../../store/job.ts';
import { deleteMenu } from './actions.ts';
import { clip, filled, leaf, message, note, paragraph, type View } from './blocks.ts';
import { linkLeaf, titleLine } from './heading.ts';
import { type Layout, lineLeaves } from './lines.ts';

const SECTIONS = ['forYou', 'topics', 'alerts'] as const;
/** With less `room` than these, a card gives up its bold entities, then the links of what was left out, then each topic's first. */
const LEAST_ROOM = { bold: 9000, leftOutLinks: 7000, bothLinks: 5000 };

const section = (...elements: RichTextElement[]): RichTextSection => ({
  type: 'rich_text_section',
  elements: filled(elements),
});

function item(line: Line, layout: Layout): RichTextSection {
  const { room } = layout;
  const places = linksOf(line).slice(room < LEAST_ROOM.bothLinks ? -1 : 0);
  const shown = {
    sentence: clip(line.sentence, Math.ceil(room / 10)),
    support: places.map(() => ''),
    places,
  };
  return section(
    ...(line.title ? [leaf(`${clip(line.title, 100)}: `, { italic: true })] : []),
    ...lineLeaves([shown], room < LEAST_ROOM.bold ? { ...layout, style: undefined } : layout),
  );
}

function leftOutLeaves(
  { subjects, mentions, conversations, alerts }: LeftOut,
  { locale, room }: Layout,
): RichTextElement[] {
  const counted = (phrase: PhraseName, count: number): RichTextElement[] =>
    count > 0 ? [leaf(say(locale, phrase, { count }))] : [];
  const named = subjects.map(({ sentence, places }) => {
    const place = room < LEAST_ROOM.leftOutLinks ? undefined : places?.[0];
    return linkLeaf(clip(sentence, 100), place && 'message' in place ? place.message : undefined);
  });
  return [
    ...counted('recapMoreMentions', mentions),
    ...named,
    ...counted('recapMoreTopics', conversations),
    ...counted('recapMoreAlerts', alerts),
  ].flatMap((part, at) => (at > 0 ? [leaf(' · '), part] : [part]));
}

/** The title, a list for each section that has lines, and what was left out. */
export function recapBlock(lines: Line[], leftOut: LeftOut, layout: Layout): RichTextBlock {
  const { heading, locale } = layout;
  const label = (phrase: PhraseName): RichTextElement => leaf(say(locale, phrase), { bold: true });
  const lists = SECTIONS.flatMap((name): RichTextBlock['elements'] => {
    const elements = lines.filter((line) => line.section === name).map((line) => item(line, layout));
    return elements.length > 0
      ? [section(label(`recap_${name}`)), { type: 'rich_text_list', style: 'bullet', elements }]
      : [];
  });
  const rest = leftOutLeaves(leftOut, layout);
  return {
    type: 'rich_text',
    elements: [
      section(...titleLine(heading).slice(0, 1)),
      ...lists,
      ...(rest.length > 0 ? [section(label('recapLeftOut'), leaf('\n'), ...rest)] : []),
    ],
  };
}

/** The card of a period in which nothing was posted. */
export function quietView(job: Job, heading: Heading, locale: Locale): View {
  const caveats = readingCaveats(heading, locale);
  const text = say(locale, 'recapQuiet');
  return message([heading.title, text, ...caveats].join('\n'), [
    paragraph(...titleLine(heading), leaf(text)),
    ...caveats.map(note),
    { type: 'actions', elements: [deleteMenu(job)] },
  ]);
}
