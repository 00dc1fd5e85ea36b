import { Failure } from '../../failure.ts';
import type { Options } from '../../options.ts';
import type { Subject } from '../../store/request.ts';
import { hasFewWords, wordsAround } from './few-words.ts';
import { takeOptions } from './flags.ts';
import { type Content, subjectsOf, textOf } from './subjects.ts';

export type Intent =
  | { kind: 'summarize'; subjects: Subject[]; options: Options }
  | { kind: 'help' }
  | { kind: 'refuse'; failure: Failure };

const HELP = /^(?:help|ヘルプ|使い方|[?？])[.!?。！？]?$/i;
const THREAD = /\bthread\b|スレッド/i;

function withoutMention(text: string, botUser: string): string {
  return text.replace(new RegExp(`<@${botUser}(?:\\|[^<>]*)?>`, 'g'), ' ').trim();
}

/** What a person means by a command, a mention or a DM. `threadTs` is the thread they wrote in, if any. */
export function intentOf(content: Content, botUser: string, threadTs?: string): Intent {
  const typed = withoutMention(content.text, botUser);
  if (/^(?:--?|[–—])h(?:elp)?$/.test(typed)) return { kind: 'help' };
  let taken: ReturnType<typeof takeOptions>;
  try {
    taken = takeOptions(typed);
  } catch (failure) {
    if (failure instanceof Failure) return { kind: 'refuse', failure };
    throw failure;
  }
  const { options, rest: text } = taken;
  const summarize = (...subjects: Subject[]): Intent => ({ kind: 'summarize', subjects, options });

  const subjects = subjectsOf({ ...content, text });
  if (subjects.length > 0) return summarize(...subjects);
  const words = wordsAround(text);
  if (HELP.test(words)) return { kind: 'help' };
  if (threadTs) return summarize({ kind: THREAD.test(words) ? 'conversation' : 'topic', ts: threadTs });
  if (/^(?:thread|スレッド)$/i.test(words)) return { kind: 'refuse', failure: new Failure('not_in_thread') };
  const all = textOf({ ...content, text });
  if (all === '') return { kind: 'help' };
  return hasFewWords(all)
    ? { kind: 'refuse', failure: new Failure('too_short') }
    : summarize({ kind: 'text', text: all });
}

/** What the shortcut means on a message: its links, files or text, else the thread that it is part of. */
export function intentOfShortcut(message: Content & { thread_ts?: string }): Intent {
  const subjects = subjectsOf(message);
  if (subjects.length === 0) {
    const { thread_ts: ts } = message;
    subjects.push(ts ? { kind: 'conversation', ts } : { kind: 'text', text: textOf(message) });
  }
  return { kind: 'summarize', subjects, options: {} };
}
