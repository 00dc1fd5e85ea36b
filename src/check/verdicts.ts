import { z } from 'zod';
import { Failure } from '../failure.ts';
import type { Model } from '../model/model.ts';
import { windowAfterOverflow } from '../model/overflow.ts';
import { estimatePrompt, estimateTokens } from '../model/tokens.ts';
import { numberPassages, openingMessages } from '../prompts/opening.ts';
import { REPLY_FORMAT } from '../prompts/reply-format.ts';
import { oneLine, readEntries } from '../prompts/reply-json.ts';
import { tracking } from '../writers/writer.ts';
import type { CheckRequest } from './check.ts';
import { selectExcerpts } from './excerpts.ts';
import { checkTask, type Question } from './prompt.ts';

/** What the model says of a sentence, as far as code can confirm it. It has passages, faults or both. */
export interface Verdict {
  /** Ids of passages that the model was shown. */
  passages: number[];
  quotes: string[];
  /** Spelled exactly as in the sentence. */
  faults: string[];
  correction: string;
}

/** An entry without its faults and correction. */
const ENTRY_TOKENS = { plain: 35, withQuotes: 60 };

const entrySchema = z.object({
  sentence: z.coerce.number(),
  passages: z.array(z.coerce.number()),
  quotes: z.array(z.string()).catch([]),
  faults: z.array(z.string().trim()),
  correction: z.string().transform(oneLine).catch(''),
});

/** Makes the check's one call. A question gets no verdict if the call fails or its answer makes no sense. */
export async function askForVerdicts(
  model: Model,
  questions: Question[],
  request: CheckRequest,
  contextTokens = model.settings.contextTokens,
): Promise<(Verdict | undefined)[]> {
  const { source, language, condensed, signal } = request;
  const translated = language !== source.language;
  const sentences = questions.map(({ sentence }) => sentence);
  const entries = questions.length * (translated ? ENTRY_TOKENS.withQuotes : ENTRY_TOKENS.plain);
  const corrections = estimateTokens(sentences.join(' '));
  // Few sentences need correcting, so the source isn't cut to leave room for all to be.
  const room = contextTokens - entries - corrections / 3;

  let shown = numberPassages(source);
  let task = checkTask(questions, { translated, partial: false });
  const partial = condensed || estimatePrompt([...openingMessages(source), task]) > room;
  if (partial) {
    task = checkTask(questions, { translated, partial });
    shown = await selectExcerpts(
      request,
      sentences,
      room - estimatePrompt([...openingMessages(source, []), task]),
    );
    if (shown.length === 0) return [];
  }

  const messages = [...openingMessages(source, shown), task];
  const left = contextTokens - estimatePrompt(messages);
  try {
    const { text } = await model.complete({
      messages,
      format: REPLY_FORMAT,
      maxTokens: Math.floor(Math.min(left, 2 * (entries + corrections) + 100)),
      temperature: 0,
      ...tracking(request, 'check'),
    });
    const verdicts = readVerdicts(text, sentences, new Set(shown.map(({ id }) => id)));
    // That excerpts don't have something says nothing about the rest of the source.
    return verdicts.map((verdict) => (partial && verdict?.passages.length === 0 ? undefined : verdict));
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    // After an overflow there is one more try, in the window that the server stated or else the smallest usual one.
    const window = windowAfterOverflow(error, contextTokens, () => 0);
    const isFirstTry = contextTokens === model.settings.contextTokens;
    return window !== undefined && isFirstTry ? askForVerdicts(model, questions, request, window) : [];
  }
}

function readVerdicts(reply: string, sentences: string[], shownIds: Set<number>): (Verdict | undefined)[] {
  const entries = readEntries(reply, entrySchema);
  return sentences.map((sentence, at) => {
    const entry = entries.findLast((other) => other.sentence === at + 1);
    if (!entry?.passages.every((id) => shownIds.has(id))) return undefined;
    const named = entry.faults.filter(Boolean);
    const faults = named.flatMap((fault) => spelledAsIn(sentence, fault) ?? []);
    const makesSense = named.length > 0 ? faults.length > 0 : entry.passages.length > 0;
    return makesSense ? { ...entry, faults } : undefined;
  });
}

/** Models copy words with another case, or with straight quotation marks for curly ones. */
function spelledAsIn(sentence: string, words: string): string | undefined {
  if (sentence.includes(words)) return words;
  const plain = (text: string): string =>
    text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/["‘’“”]/g, "'");
  const at = plain(sentence).indexOf(plain(words));
  return at < 0 ? undefined : sentence.slice(at, at + words.length);
}
