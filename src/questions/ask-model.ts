import { selectExcerpts } from '../check/excerpts.ts';
import { Failure } from '../failure.ts';
import type { Model } from '../model/model.ts';
import { windowAfterOverflow } from '../model/overflow.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { type NumberedPassage, openingMessages } from '../prompts/opening.ts';
import { REPLY_FORMAT } from '../prompts/reply-format.ts';
import { readText } from '../sources/read.ts';
import type { Source } from '../sources/source.ts';
import { isRefusal } from '../writers/model/refusal.ts';
import { readDrafts, readPlainSummary, saysFocusAbsent } from '../writers/model/reply.ts';
import type { WriteOptions } from '../writers/writer.ts';
import { tracking } from '../writers/writer.ts';
import { type Asked, answerTask, translationTask } from './prompt.ts';

export interface Inquiry extends Asked, Pick<WriteOptions, 'signal' | 'onCall'> {
  source: Source;
}

interface ModelAnswer {
  /** Empty when the source doesn't say. */
  text: string;
  /** Whether the model read only the passages that a search found. */
  searched: boolean;
}

/** Room for 90 words in any language, and the JSON around them. */
const REPLY_TOKENS = 600;
const MOST_MATCHES = 200;
const ENDS_CHARACTERS = 500;

/** Asks with the whole source if it fits, and again with less each time that the server reports an overflow. */
export async function askModel(
  model: Model,
  inquiry: Inquiry,
  window = model.settings.contextTokens,
): Promise<ModelAnswer> {
  const { source } = inquiry;
  let messages = [...openingMessages(source), answerTask(inquiry, false)];
  const searched = estimatePrompt(messages) + REPLY_TOKENS > window;
  if (searched) {
    const task = answerTask(inquiry, true);
    const room = window - REPLY_TOKENS - estimatePrompt([...openingMessages(source, []), task]);
    messages = [...openingMessages(source, await search(model, inquiry, room)), task];
  }
  try {
    const reply = await model.complete({
      messages,
      format: REPLY_FORMAT,
      maxTokens: REPLY_TOKENS,
      temperature: 0,
      ...tracking(inquiry, 'answer'),
    });
    if (saysFocusAbsent(reply.text)) return { text: '', searched };
    // Some servers ignore the schema, and their models may answer in plain text.
    const text = reply.text.includes('{') ? readDrafts(reply.text)[0]?.summary : readPlainSummary(reply);
    if (!text || isRefusal(text, source)) throw new Failure('answer_unusable');
    return { text, searched };
  } catch (error) {
    const smaller = windowAfterOverflow(error, window, () => estimatePrompt(messages));
    if (smaller === undefined) throw error;
    return askModel(model, inquiry, smaller);
  }
}

/** The passages that bear on the question, or on the one that it follows, in at most `tokens`. */
async function search(model: Model, inquiry: Inquiry, tokens: number): Promise<NumberedPassage[]> {
  const { source, question, earlier = [], signal } = inquiry;
  const find = (queries: string[]): Promise<NumberedPassage[]> =>
    selectExcerpts({ source, language: source.language, signal }, queries, tokens, MOST_MATCHES);
  const questions = [question, ...earlier.slice(-1).map((exchange) => exchange.question)];
  if (source.language !== 'und' && (await readText(question, signal)).language !== source.language) {
    const messages = [translationTask(questions.join('\n'), source.language)];
    const reply = await model.complete({ messages, maxTokens: REPLY_TOKENS, ...tracking(inquiry, 'answer') });
    questions.unshift(reply.text);
  }
  const found = await find(questions);
  if (found.length > 0) return found;

  // "What is the upshot?" shares no word with its answer, which is likeliest to be near an end.
  const [first, last] = [source.passages[0]?.text ?? '', source.passages.at(-1)?.text ?? ''];
  const ends = await find([first.slice(0, ENDS_CHARACTERS), last.slice(-ENDS_CHARACTERS)]);
  if (ends.length === 0) throw new Failure('model_window_small');
  return ends;
}
