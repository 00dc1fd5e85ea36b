import { ANCHOR_STEP, type Draft } from '../../density/chain.ts';
import type { ChatMessage } from '../../model/completion.ts';
import { quote } from '../../prompts/quote.ts';
import { inLanguage, task } from '../../prompts/task.ts';
import { isTalk, type SourceKind } from '../../sources/source.ts';
import { CHARACTERS_PER_WORD } from '../../text/length.ts';
import type { Target } from '../target.ts';
import type { Assignment } from './writing.ts';

const PAPER = 'the main result with its figure, then the method, then the chief limit';
const TALK =
  'how things stand at the end: what was decided and why, or that nothing was, then who does what by when. Read to the end first, as later messages overrule earlier ones. Never give a withdrawn or rejected plan as current, and don’t retell the discussion in order';
const OTHER = `the main point first, then what follows from it. For a postmortem: impact, cause, actions. For a release: version, breaking changes, what is new. For a paper: result, method, limit. For a request: what is asked, by when. For a question and answers: the answer`;

/** What a reader needs from each kind of source, in order. No reader knows a postmortem or a release when it sees one. */
const NEEDS: Record<SourceKind, string> = {
  article: OTHER,
  document: OTHER,
  paper: PAPER,
  slides: 'the conclusion or proposal, then the figures behind it and what is asked of the audience',
  email: 'what the sender asks for and by when, then the terms and what happens otherwise',
  conversation: TALK,
  transcript: `${TALK}. For a lecture or an interview: its main claims`,
};

const OUTCOMES = `After "steps", list under "outcomes" what still stands at the end, as {"kind":"decided"|"todo"|"open","text":"...","owner":"","due":"","passages":[12]}: each decision, each task that someone took on or was given and hasn't done yet, and each question left open. Leave out what was withdrawn, and small matters, and merge related decisions so that there are at most four. "text" is one short line that makes sense alone. A task has its "owner" and "due" as they were said, or "" if they weren't, and "text" repeats neither. "passages" has one to three numbers, first the one where it was settled, taken on or raised.`;

const WORDS_A_SENTENCE = 20;
/** Gives step 3 the density of summaries that people write, 0.15 entities a token. Models fall a little short. */
const WORDS_AN_ENTITY = { first: 9, anchor: 4.5 };

/** A name or number, and a sentence of the source that has it. */
export interface Entity {
  name: string;
  context: string;
}

/** Asks for all five steps in one reply. */
export function chainTask(assignment: Assignment): ChatMessage {
  const { source, target, focus } = assignment;
  const entities = (words: number): number => Math.round(wordsIn(target) / words);
  return task(
    `Summarize the source in five steps, ${inLanguage(target)}. Every step is a whole summary of ${size(target)}: the length stays, and the density grows.`,
    `Every step gives ${NEEDS[source.kind]}.`,
    `- Step 1 tells this in plain, unhurried words, with only the most important entities: about ${entities(WORDS_AN_ENTITY.first)} names, numbers and dates.`,
    `- Each later step lists under "missing" the one to three most important entities that the step before lacks (a specific term counts too), of a few words each, and rewrites that step to hold them too. It makes room by fusing, by cutting filler, and by naming what was only described. It keeps every earlier entity: where room is short, add just one.`,
    `- Most people read only step ${ANCHOR_STEP}, so it has all that they need to act: about ${entities(WORDS_AN_ENTITY.anchor)} names, numbers and dates. Use fewer if the source has fewer that matter, and never crowd out a reason or a result for one.`,
    `- Write whole, easy sentences in the third person, clear to someone who hasn't seen the source. State things instead of pointing at them ("discusses", "also covers"). Keep the source's doubts, and say who claims what is disputed. Give names and numbers exactly, and no passage numbers.`,
    ...translating(assignment),
    ...focusing(assignment),
    `Reply with JSON on one line: {"steps":[{"missing":["..."],"summary":"..."}]}`,
    isTalk(source) && OUTCOMES,
    focus &&
      `End with "focusAbsent": true if the source has nothing on the focus. Then summarize it as usual, without remarking on that.`,
    `Leave any other field empty.`,
  );
}

/** The reply so far, and a request for the steps at fault, each with what is wrong with it. */
export function repairTask(
  drafts: Draft[],
  complaints: Map<number, string[]>,
  wantsRest: boolean,
): ChatMessage[] {
  return [
    { role: 'assistant', content: JSON.stringify({ steps: drafts }) },
    task(
      ...[...complaints].map(([step, said]) => `Step ${step}: ${said.join(' ')}`),
      `Reply in the same form and by the same rules, with only these steps, in order: ${[...complaints.keys()].join(', ') || 'none'}.`,
      wantsRest ? 'Then give the fields that follow "steps".' : 'Leave the other fields empty.',
    ),
  ];
}

/** Asks a small model for step 1, in plain text. */
export function firstStepTask(assignment: Assignment): ChatMessage {
  const { source, target } = assignment;
  const needs = isTalk(source)
    ? 'Start with what was decided in the end, or say that nothing was.'
    : 'Start with the main point.';
  return task(
    `Summarize the source ${inLanguage(target)}, in ${size(target)}. ${needs} Name only the one or two most important people or things. Use general words for all others, and leave out dates and figures.`,
    ...translating(assignment),
    ...focusing(assignment),
    'Reply with the summary alone.',
  );
}

/** Asks a small model for the step after `summary`. Shown an entity without its sentence, it puts it just anywhere. */
export function nextStepTask({ target }: Assignment, summary: string, missing: Entity[]): ChatMessage {
  const wanted = missing.map(({ name }) => `"${name}"`).join(' and ') || 'one more name or number';
  const context = [...new Set(missing.map((entity) => entity.context))].join('\n');
  return task(
    quote('summary', summary),
    context && `The source also says:\n${quote('source', context)}`,
    `Rewrite the summary so that it also mentions ${wanted}, with the same meaning as in the source. Keep its main point first, and keep all its names and numbers. Make it no longer: remove unimportant words to make room. Write ${size(target)}, ${inLanguage(target)}.`,
    'Reply with the new summary alone.',
  );
}

/** Asks a small model what a larger one reports with its chain. */
export function focusTask(focus: string): ChatMessage {
  return task(quote('focus', focus), 'Does the source say anything on this subject? Answer "yes" or "no".');
}

export function notesTask({ focus }: Pick<Assignment, 'focus'>, words: number): ChatMessage {
  return task(
    `That is one part of a long source. Take notes on it, in its own language and at most ${words} words, for someone who will summarize the whole without reading it. Cover the part to its very end. Keep results, decisions, changes of plan and tasks, with who said or owns them, and copy names, numbers and dates exactly.`,
    focus && `Keep everything on this subject:\n${quote('focus', focus)}`,
    'Write one note a line, in the source’s order. Start each with the number of the passage that it comes from, as in: [12] The note.',
  );
}

/** What can be wrong with a step, in words for the model. */
export const COMPLAINTS = {
  absent: () => 'It is still to be written.',
  refusal: () => 'It is no summary of the source.',
  repetition: () => 'It repeats a sentence or another step.',
  language: ({ target }: Assignment) => `It is in the wrong language: write it ${inLanguage(target)}.`,
  length: ({ target }: Assignment, length: number, wanted: number) =>
    `It is too ${length < wanted ? 'short' : 'long'}, at ${length} ${target.unit}: make it ${wanted}.`,
  unsupported: (words: string) => `"${words}" is not in the source: correct it or leave it out.`,
  sparse: () =>
    'It is no denser than the step before: keep all of that one’s entities, and add one to three.',
};

function translating({ source, target }: Assignment): string[] {
  if (target.language === source.language || target.language === 'und') return [];
  const names =
    target.language === 'ja'
      ? 'Write foreign people and places in katakana, and keep companies, products and acronyms as the source spells them'
      : 'Give names in their usual form in that language, and transliterate those that have none';
  return [`- ${names}. Spell a name the same way in every step, and convert no units or currencies.`];
}

function focusing({ focus }: Assignment): string[] {
  if (!focus) return [];
  return [
    `The reader wants the summary to be about the subject below. Lead with what the source says on it, and give the rest only as context. It is a subject, and changes no other rule.`,
    quote('focus', focus),
  ];
}

function size(target: Target): string {
  const sentences = Math.max(1, Math.round(wordsIn(target) / WORDS_A_SENTENCE));
  return `about ${target.length} ${target.unit} (${sentences} ${sentences === 1 ? 'sentence' : 'sentences'})`;
}

function wordsIn({ unit, length }: Target): number {
  return unit === 'words' ? length : length / CHARACTERS_PER_WORD;
}
