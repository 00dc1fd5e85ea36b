import { Failure } from '../../failure.ts';
import { callForEach, PARALLEL_CALLS, pack } from '../../model/parts.ts';
import {
  estimatePrompt,
  estimateTexts,
  estimateTokens,
  MOST_TOKENS_A_CHARACTER,
} from '../../model/tokens.ts';
import { type NumberedPassage, numbered, openingMessages, tokensOf } from '../../prompts/opening.ts';
import type { Source } from '../../sources/source.ts';
import { mapInTurns } from '../../workers/turns.ts';
import { splitText } from '../analysis.ts';
import { tracking } from '../writer.ts';
import { notesTask } from './prompt.ts';
import { roomForSource } from './window.ts';
import type { Plan } from './writing.ts';

const MAX_NOTES_CALLS = 1000;
const LONGEST_NOTES = 2000;
/** Generous, so that notes in any language end before their token limit does. */
const TOKENS_A_WORD = 3;
/** Parts are packed from pieces of at most this share of a part, so each but the last is fuller than the rest. */
const PIECE_SHARE = 0.2;
/** A note's passage number, of which a model may give several, after any list mark. */
const NOTE = /^[\s*•・-]{0,4}(?:\[(\d{1,7})[^\]]{0,40}\]){0,9}\s{0,4}(.*)/s;

interface Round {
  partTokens: number;
  notesTokens: number;
}

/** What the model is to read. */
export interface Fitted {
  /** The source's passages, or notes that each have the id of the passage that they come from. */
  shown: NumberedPassage[];
  condensed: boolean;
  /** Whether any notes ended at their limit, so that the end of their part is missing. */
  notesCut: boolean;
}

/** Refuses a source whose notes could take more calls than the limit. */
export function checkCalls(plan: Plan): void {
  const room = roomForSource(plan);
  let calls = 0;
  for (let tokens = roughTokens(plan.source); tokens > room; ) {
    const { partTokens, notesTokens } = planRound(plan, tokens, room);
    const parts = Math.ceil(tokens / (partTokens * (1 - PIECE_SHARE)));
    calls += parts;
    if (calls > MAX_NOTES_CALLS) throw new Failure('model_source_too_long', { calls: MAX_NOTES_CALLS });
    tokens = parts * notesTokens;
  }
}

/** The source itself if it fits the model's window; else notes on its parts, in order, condensed until they fit. */
export async function fitSource(plan: Plan): Promise<Fitted> {
  checkCalls(plan);
  const room = roomForSource(plan);
  let shown = await mapInTurns(plan.source.passages, numbered);
  let notesCut = false;
  let calls = 0;
  const costs = await mapInTurns(shown, (passage) => tokensOf([passage]));
  for (let tokens = costs.reduce((sum, cost) => sum + cost, 0); tokens > room; ) {
    const round = planRound(plan, tokens, room);
    const parts = await packParts(plan, shown, round.partTokens);
    calls += parts.length;
    if (calls > MAX_NOTES_CALLS) throw new Failure('model_source_too_long', { calls: MAX_NOTES_CALLS });
    const notes = await callForEach(
      parts,
      (part, signal) => takeNotes({ ...plan, signal }, part, round.notesTokens),
      plan.signal,
    );
    shown = notes.flatMap(({ lines }) => lines);
    notesCut ||= notes.some(({ truncated }) => truncated);
    const before = tokens;
    tokens = tokensOf(shown);
    if (tokens >= before) throw new Failure('model_malformed');
  }
  return { shown, condensed: calls > 0, notesCut };
}

/** Close to `tokensOf`, without writing out each passage's line. */
function roughTokens({ passages }: Source): number {
  const label = estimateTokens(`[${passages.length}] \n`);
  return passages.length * label + estimateTexts(passages);
}

function planRound(plan: Plan, tokens: number, room: number): Round {
  const notesTokens = Math.floor(Math.min(plan.contextTokens / 10, room / 2, LONGEST_NOTES));
  const instructions = estimatePrompt([...openingMessages(plan.source, []), notesTask(plan, notesTokens)]);
  // A source that is only a little too long is split anyway, as several sets of notes keep more than one.
  const fewestParts = Math.min(PARALLEL_CALLS, Math.floor(room / notesTokens));
  return {
    partTokens: Math.min(
      plan.contextTokens - notesTokens - instructions,
      Math.ceil(tokens / fewestParts / (1 - PIECE_SHARE)) + 1,
    ),
    notesTokens,
  };
}

/** A long passage is cut into pieces, which all keep its id. */
async function packParts(
  { signal }: Plan,
  passages: NumberedPassage[],
  partTokens: number,
): Promise<NumberedPassage[][]> {
  const pieceTokens = partTokens * PIECE_SHARE;
  const maxCharacters = Math.floor(pieceTokens / MOST_TOKENS_A_CHARACTER);
  const areLong = await mapInTurns(passages, ({ text }) => estimateTokens(text) > pieceTokens);
  const pieces: NumberedPassage[] = [];
  for (const [at, passage] of passages.entries()) {
    if (!areLong[at]) pieces.push(passage);
    else
      for (const text of await splitText({ text: passage.text, maxCharacters }, signal))
        pieces.push({ ...passage, text });
  }
  return pack(pieces, tokensOf, partTokens);
}

interface Notes {
  lines: NumberedPassage[];
  truncated: boolean;
}

async function takeNotes(plan: Plan, part: NumberedPassage[], maxTokens: number): Promise<Notes> {
  const { text, truncated } = await plan.model.complete({
    messages: [...openingMessages(plan.source, part), notesTask(plan, Math.round(maxTokens / TOKENS_A_WORD))],
    maxTokens,
    ...tracking(plan, 'notes'),
  });
  // A note with no number, or with one from outside the part, goes with the note before it.
  let id = part[0]?.id ?? 1;
  const ids = new Set(part.map((passage) => passage.id));
  const lines = text.split('\n').flatMap((line) => {
    const [, number, note = ''] = NOTE.exec(line) ?? [];
    if (ids.has(Number(number))) id = Number(number);
    return /\S/.test(note) ? { id, text: note } : [];
  });
  if (lines.length === 0) throw new Failure(truncated ? 'model_length' : 'model_malformed');
  return { lines, truncated };
}
