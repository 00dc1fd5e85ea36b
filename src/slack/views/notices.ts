import type { KnownBlock } from '@slack/types';
import { Failure } from '../../failure.ts';
import type { Locale, Values } from '../../phrases/phrase.ts';
import { type PhraseName, say } from '../../phrases/phrases.ts';
import type { Ask, Request } from '../../store/request.ts';
import { ACTIONS, encodeTarget } from './actions.ts';
import { button, clip, leaf, type Message, message, note, paragraph } from './blocks.ts';
import { title } from './heading.ts';

/** A request counts once towards the hourly limit, however often it is retried. */
const MAX_RETRIES = 5;

export function noticeView(locale: Locale, phrase: PhraseName, values?: Values): Message {
  const text = say(locale, phrase, values);
  return message(text, [paragraph(leaf(text))]);
}

export function placeholderView({ heading, locale }: Request): Message {
  const text = say(locale, heading ? 'writing' : 'reading');
  return message(text, [
    paragraph(...(heading ? [title(heading), leaf('\n')] : []), leaf(text, { italic: true })),
  ]);
}

export function leftOutNote({ leftOut = [] }: Ask, locale: Locale): KnownBlock[] {
  const names = leftOut.map((name) => clip(name, 100)).join(', ');
  return names ? [note(say(locale, 'leftOut', { names }))] : [];
}

export function refusalView(failure: Failure, locale: Locale): Message {
  const text = clip(failure.describe(locale), 1000);
  return message(text, [paragraph(leaf(`⚠ ${text}`))]);
}

/** A stored failure, with Retry where that can help. */
export function failureView(request: Request, { code, values }: NonNullable<Request['failure']>): Message {
  const { id, ask, locale, retries } = request;
  const failure = new Failure(code, values);
  const { text, blocks } = refusalView(failure, locale);
  blocks.push(...leftOutNote(ask, locale));
  if (failure.retryable && retries < MAX_RETRIES) {
    const retry = button(ACTIONS.retry, say(locale, 'retry'), encodeTarget({ id, number: retries }));
    blocks.push({ type: 'actions', elements: [retry] });
  }
  return { text, blocks };
}
