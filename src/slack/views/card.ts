import type { ActionsBlock, KnownBlock, RichTextBlock, RichTextElement } from '@slack/types';
import { caveatsOf } from '../../caveats.ts';
import { outcomeText } from '../../citations.ts';
import { ANCHOR_STEP, type Chain, type Outcome, STEP_COUNT, type Step, stepAt } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { type Heading, type Job, stepAskedFor } from '../../store/job.ts';
import { ACTIONS, deleteMenu, encodeValue, retryButtons, stopDigestButton } from './actions.ts';
import { button, clip, filled, fitted, leaf, message, note, paragraph, type View } from './blocks.ts';
import { MAX_TITLE, placeLeaves, titleLine } from './heading.ts';
import { lineLeaves } from './lines.ts';
import { leftOutNote } from './notices.ts';
import { quietView, recapBlock } from './recap.ts';

export interface Card {
  job: Job;
  heading: Heading;
  chain: Chain;
  locale: Locale;
  /** Makes it a reader's private copy, of this step. */
  copyOf?: number;
}

const WORDS_PER_MINUTE = 230;
const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';
const OUTCOME_KINDS: Outcome['kind'][] = ['decided', 'todo', 'open'];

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

/** Decided, To do and Open. Names are plain text, so that nobody is pinged. */
function outcomeBlocks({ chain: { outcomes = [] }, heading, locale }: Card, room: number): RichTextBlock[] {
  const elements = OUTCOME_KINDS.flatMap((kind): RichTextBlock['elements'] => {
    const items = outcomes
      .filter((outcome) => outcome.kind === kind)
      .map((outcome) => ({
        type: 'rich_text_section' as const,
        elements: filled([
          leaf(clip(outcomeText(outcome), Math.ceil(room / 20))),
          ...placeLeaves(heading, outcome.places?.findLast(Boolean), locale),
        ]),
      }));
    if (items.length === 0) return [];
    return [
      { type: 'rich_text_section', elements: [leaf(say(locale, kind), { bold: true })] },
      { type: 'rich_text_list', style: 'bullet', elements: items },
    ];
  });
  return elements.length > 0 ? [{ type: 'rich_text', elements }] : [];
}

/** A chain that is unfinished, or was cut short, is still measured against the whole. */
const stepCountOf = ({ stage, defect, steps }: Chain): number =>
  stage === 'drafting' || stage === 'anchored' || defect === 'interrupted' ? STEP_COUNT : steps.length;

function aboutSource({ talk, link, words }: Heading, locale: Locale): (string | undefined)[] {
  if (!talk) {
    const minutes = Math.ceil(words / WORDS_PER_MINUTE);
    return [link && URL.parse(link)?.hostname.replace(/^www\./, ''), say(locale, 'readingTime', { minutes })];
  }
  const days = new Intl.DateTimeFormat(locale === 'en' ? 'en-GB' : locale, {
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  });
  const [from, to] = [new Date(talk.from), new Date(talk.to)];
  // Japanese ranges come out in digits alone, and English ones with thin spaces.
  const range =
    locale === 'ja'
      ? [...new Set([days.format(from), days.format(to)])].join('〜')
      : days.formatRange(from, to).replace(/(?<=\d)\s–\s/, '–');
  return [
    say(locale, 'messageCount', { count: talk.messages }),
    say(locale, 'peopleCount', { count: talk.people }),
    range,
  ];
}

function status({ job, chain, locale }: Card, step: Step, wanted: number): string | undefined {
  if (chain.stage === 'drafting') return say(locale, 'densifying');
  if (chain.stage === 'anchored' && wanted > step.step) return say(locale, 'writingStep', { step: wanted });
  if (chain.stage !== 'final') return say(locale, 'checking');
  const isRetrying = chain.defect === 'interrupted' && job.status === 'pending' && !job.failure;
  return isRetrying ? say(locale, 'retrying') : undefined;
}

function facts(card: Card, step: Step, wanted: number): string {
  const { heading, chain, locale } = card;
  const count = stepCountOf(chain);
  const dots = '●'.repeat(step.step).padEnd(count, '○');
  return [
    `${dots}  ${say(locale, 'density', { step: step.step, count })}`,
    say(locale, chain.unit, { entities: step.entities, length: step.words }),
    ...aboutSource(heading, locale),
    status(card, step, wanted),
  ]
    .filter(Boolean)
    .join(' · ');
}

function controls({ job, chain, locale, copyOf }: Card, { step }: Step): ActionsBlock {
  const to = (action: 'sparser' | 'denser' | 'sources' | 'vote', number: number) =>
    button(ACTIONS[action], say(locale, action), encodeValue({ id: job.id, number }));
  const elements: ActionsBlock['elements'] = [];
  if (step > 1) elements.push(to('sparser', step - 1));
  if (step < (chain.stage === 'anchored' ? STEP_COUNT : chain.steps.length))
    elements.push(to('denser', step + 1));
  elements.push(to('sources', step), to('vote', step));
  if (job.ask.via === 'schedule') elements.push(stopDigestButton(job.ask.channel, locale));
  if (!copyOf) elements.push(...retryButtons(job), deleteMenu(job));
  return { type: 'actions', elements };
}

function stepView(card: Card, step: Step, wanted: number, last: KnownBlock[]): View {
  const { job, heading, chain, locale } = card;
  const { passedOver } = job.ask;
  const caveats = [
    ...caveatsOf(heading, chain, [step], locale),
    ...(passedOver && passedOver !== 'replies' ? [say(locale, `passedOver_${passedOver}`)] : []),
    ...leftOutNote(job.ask, locale),
  ];
  const notes = [
    ...caveats,
    facts(card, step, wanted),
    ...(chain.writer === 'extractive' ? [say(locale, chain.layout ? 'excerpts' : 'extractive')] : []),
  ];
  // Bold is given up before any of the summary is.
  const blocks = fitted((room) => {
    const style = (text: string): RichTextElement[] =>
      room > 5000 ? withBold(text, step.added) : [leaf(clip(text, room * 2))];
    const layout = { heading, locale, room, style };
    const below = notes.map((line) => note(clip(line, room)));
    if (chain.leftOut) return [recapBlock(step.sources, chain.leftOut, layout), ...below, ...last];
    const summary = chain.layout === 'lines' ? lineLeaves(step.sources, layout) : style(step.summary);
    return [paragraph(...titleLine(heading), ...summary), ...outcomeBlocks(card, room), ...below, ...last];
  });
  const outcomes =
    chain.outcomes?.map((outcome) => `${say(locale, outcome.kind)}: ${outcomeText(outcome)}`) ?? [];
  const lines = [clip(heading.title, MAX_TITLE), step.summary, ...caveats, ...outcomes];
  return message(lines.filter(Boolean).join('\n'), blocks);
}

/** The step that was asked for, or the nearest one that is written, with its buttons. */
export function cardView(card: Card): View | undefined {
  if (card.chain.steps.length === 0) return quietView(card.job, card.heading, card.locale);
  const wanted = card.copyOf ?? stepAskedFor(card.job);
  const step = stepAt(card.chain, wanted);
  return step && stepView(card, step, wanted, [controls(card, step)]);
}

/** Step 1 or 2 as progress, unless it has a word that the source lacks. */
export function draftView(card: Card): View | undefined {
  const step = stepAt(card.chain, ANCHOR_STEP - 1);
  return step?.unsupported.length === 0 ? stepView(card, step, step.step, []) : undefined;
}
