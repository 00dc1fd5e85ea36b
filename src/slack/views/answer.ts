import type { KnownBlock } from '@slack/types';
import { caveatsOf } from '../../caveats.ts';
import type { Chain } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { ACTIONS, deleteMenu, encodeValue } from './actions.ts';
import { button, clip, fitted, leaf, message, note, paragraph, type View } from './blocks.ts';
import type { Card } from './card.ts';
import { MAX_TITLE } from './heading.ts';
import { lineLeaves } from './lines.ts';

/** Stands in for the answer, so it is in the question's language where the bot speaks that. */
function noAnswer({ writer, condensed, language }: Chain, locale: Locale): string {
  const spoken = language === 'en' || language === 'ja' ? language : locale;
  if (writer === 'extractive') return say(spoken, 'noneClose');
  return say(spoken, condensed ? 'notFoundBySearch' : 'sourceSilent');
}

function notesOn({ heading, chain, locale }: Card): string[] {
  const { writer, condensed, focusAbsent, steps } = chain;
  // The focus is the question, and a searched source has a note of its own. With no claims, nothing went unchecked.
  const caveats = caveatsOf(
    { ...heading, focus: undefined },
    { ...chain, condensed: false, ...(focusAbsent && { checked: 'claims' }) },
    steps,
    locale,
  );
  const origin = [
    writer === 'extractive' && !focusAbsent && say(locale, 'closestPassages'),
    heading.title && say(locale, 'answerFrom', { title: clip(heading.title, MAX_TITLE) }),
  ];
  return [
    ...caveats,
    condensed && !focusAbsent ? say(locale, 'searched') : '',
    origin.filter(Boolean).join(' · '),
  ].filter(Boolean);
}

/** The answer to a question. A private one is far from where it was asked, so it repeats the question. */
export function answerView(card: Card): View {
  const { job, heading, chain, locale } = card;
  const lines = chain.steps[0]?.sources ?? [];
  const text = lines.map(({ sentence }) => sentence).join('\n') || noAnswer(chain, locale);
  const notes = notesOn(card);
  const question = job.ask.options.private && heading.focus;
  const sources = button(ACTIONS.sources, say(locale, 'sources'), encodeValue({ id: job.id, number: 1 }));
  const blocks = fitted((room): KnownBlock[] => [
    paragraph(
      ...(question ? [leaf(`${clip(question, room)}\n`, { bold: true })] : []),
      ...(lines.length > 0 ? lineLeaves(lines, { heading, locale, room }) : [leaf(text)]),
    ),
    ...notes.map((line) => note(clip(line, room))),
    { type: 'actions', elements: [...(lines.length > 0 ? [sources] : []), deleteMenu(job)] },
  ]);
  return message([text, ...notes].join('\n'), blocks);
}
