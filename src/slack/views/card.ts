import type { ActionsBlock, KnownBlock, RichTextElement } from '@slack/types';
import { type Chain, STEP_COUNT, type Step } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import type { Heading, Request } from '../../store/request.ts';
import { ACTIONS, encodeTarget } from './actions.ts';
import { button, clip, fitted, leaf, type Message, message, note, paragraph, plainText } from './blocks.ts';
import { MAX_TITLE, title } from './heading.ts';
import { leftOutNote } from './notices.ts';

export interface Card {
  request: Pick<Request, 'id' | 'ask'>;
  heading: Heading;
  chain: Chain;
  step: Step;
  locale: Locale;
  /** A reader's private copy, which has no menu. */
  copy?: boolean;
}

const WORDS_PER_MINUTE = 230;
const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';

/** A pattern for the entity alone, not for “5” in “2025” or “Ann” in “Annual”. */
function whole(entity: string): string {
  const before = new RegExp(`^${LETTER}`, 'u').test(entity) ? `(?<!${LETTER})` : '';
  const after = new RegExp(`${LETTER}$`, 'u').test(entity) ? `(?!${LETTER})` : '';
  return before + entity.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') + after;
}

function withBold(summary: string, added: string[]): RichTextElement[] {
  const entities = added.filter(Boolean).sort((a, b) => b.length - a.length);
  if (entities.length === 0) return [leaf(summary)];
  const parts = summary.split(new RegExp(`(${entities.map(whole).join('|')})`, 'u'));
  return parts.map((part, index) => leaf(part, index % 2 === 1 ? { bold: true } : undefined));
}

function facts({ heading, chain, step, locale }: Card): string {
  const count = chain.stage === 'final' ? chain.steps.length : STEP_COUNT;
  const dots = '●'.repeat(step.step).padEnd(count, '○');
  return [
    `${dots}  ${say(locale, 'density', { step: step.step, count })}`,
    say(locale, chain.unit, { entities: step.entities, length: step.words }),
    heading.link && URL.parse(heading.link)?.hostname.replace(/^www\./, ''),
    say(locale, 'readingTime', { minutes: Math.ceil(heading.words / WORDS_PER_MINUTE) }),
    chain.stage === 'drafting' && say(locale, 'densifying'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function controls({ request: { id }, chain, step: { step }, locale, copy }: Card): ActionsBlock {
  const to = (action: 'sparser' | 'denser' | 'sources' | 'vote', number: number) =>
    button(ACTIONS[action], say(locale, action), encodeTarget({ id, number }));
  const elements: ActionsBlock['elements'] = [];
  if (step > 1) elements.push(to('sparser', step - 1));
  if (step < chain.steps.length) elements.push(to('denser', step + 1));
  elements.push(to('sources', step), to('vote', step));
  if (!copy) {
    const options = [{ text: plainText(say(locale, 'delete')), value: encodeTarget({ id, number: step }) }];
    elements.push({ type: 'overflow', action_id: ACTIONS.menu, options });
  }
  return { type: 'actions', elements };
}

/** One step of a chain. It has buttons once the chain is final. */
export function cardView(card: Card): Message {
  const { request, heading, chain, step, locale } = card;
  const warning =
    step.unsupported.length > 0 ? say(locale, 'unsupported', { names: step.unsupported.join(', ') }) : '';
  const notes = [
    warning,
    chain.defect === 'source-cut' ? say(locale, 'sourceCut') : '',
    facts(card),
    chain.condensed ? say(locale, 'condensed') : '',
    chain.writer === 'extractive' ? say(locale, 'extractive') : '',
  ];
  const below: KnownBlock[] = [
    ...notes.filter(Boolean).map(note),
    ...leftOutNote(request.ask, locale),
    ...(chain.stage === 'final' ? [controls(card)] : []),
  ];
  // Bold is given up before any of the summary is.
  const blocks = fitted((room) => {
    const summary = room > 5000 ? withBold(step.summary, step.added) : [leaf(clip(step.summary, room * 2))];
    return [paragraph(title(heading), leaf('\n'), ...summary), ...below];
  });
  return message([clip(heading.title, MAX_TITLE), step.summary, warning].filter(Boolean).join('\n'), blocks);
}
