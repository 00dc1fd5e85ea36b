import { Failure } from '../../failure.ts';
import type { Options } from '../../options.ts';
import type { Subject } from '../../store/request.ts';
import { hasFewWords, wordsAround } from './few-words.ts';
import { takeOptions } from './instruction.ts';
import { type Content, firstOf, offerOf, textOf } from './subjects.ts';

export type Intent =
  | { kind: 'summarize'; subjects: Subject[]; options: Options }
  | { kind: 'help' }
  | { kind: 'refuse'; failure: Failure }
  | { kind: 'nothing' };

const HELP = /^(?:-{0,2}help|-h|[–—]help|ヘルプ|使い方|[?？])[.!?。！？]?$/i;
const THREAD = /\bthread\b|スレッド/i;
const SUMMARY = /summar|tl;?dr|要約|まとめ/i;

function interpret(content: Content, botUser: string, threadTs?: string): Intent {
  const typed = content.text.replace(new RegExp(`<@${botUser}(?:\\|[^<>]*)?>`, 'g'), ' ').trim();
  const bare = !content.files?.length && !content.attachments?.length;
  if (bare && HELP.test(typed)) return { kind: 'help' };

  const { options, rest: text } = takeOptions(typed);
  const summarize = (subjects: Subject[]): Intent => ({ kind: 'summarize', subjects, options });
  const { main, incidental } = offerOf({ ...content, text });
  if (main.length > 0) return summarize(main);

  const words = wordsAround(text);
  const namesThread = THREAD.test(words);
  if (threadTs && namesThread) return summarize([{ kind: 'conversation', ts: threadTs }]);
  if (incidental.length > 0) return summarize(incidental);
  if (threadTs) {
    // Every reply under a card in a DM reaches the bot, a “thanks” included.
    const asks =
      content.text.includes(`<@${botUser}`) || SUMMARY.test(words) || Object.keys(options).length > 0;
    return asks ? summarize([{ kind: 'topic', ts: threadTs }]) : { kind: 'nothing' };
  }

  const all = textOf({ ...content, text });
  if (all === '') return { kind: 'help' };
  if (hasFewWords(all)) throw new Failure(namesThread ? 'not_in_thread' : 'too_short');
  return summarize([{ kind: 'text', text: all }]);
}

/** What a person means by a command, a mention or a DM. `threadTs` is the thread they wrote in, if any. */
export function intentOf(content: Content, botUser: string, threadTs?: string): Intent {
  try {
    return interpret(content, botUser, threadTs);
  } catch (failure) {
    if (failure instanceof Failure) return { kind: 'refuse', failure };
    throw failure;
  }
}

/** What the shortcut means on a message: its links, files or text, else the thread that it is part of. */
export function intentOfShortcut(message: Content & { thread_ts?: string }): Intent {
  const { main, incidental } = offerOf(message);
  const thread: Subject[] = message.thread_ts ? [{ kind: 'conversation', ts: message.thread_ts }] : [];
  const subjects = firstOf<Subject>(main, thread, incidental, [{ kind: 'text', text: textOf(message) }]);
  return { kind: 'summarize', subjects, options: {} };
}
