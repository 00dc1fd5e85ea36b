import { Failure } from '../../failure.ts';
import type { Locale, Values } from '../../phrases/phrase.ts';
import { type PhraseName, say } from '../../phrases/phrases.ts';
import type { Ask, Job } from '../../store/job.ts';
import { deleteMenu, retryButtons } from './actions.ts';
import { clip, clipEscaped, leaf, message, note, paragraph, type View } from './blocks.ts';
import { titleLine } from './heading.ts';

/** Slack's limit of 4,000 may be in bytes, and a Japanese character takes three. */
const PLAIN_BYTES = 3600;

export function noticeView(locale: Locale, phrase: PhraseName, values?: Values): View {
  const text = say(locale, phrase, values);
  return message(text, [paragraph(leaf(text))]);
}

export function progressView({ heading, locale }: Job, phrase: PhraseName, values?: Values): View {
  const text = say(locale, phrase, values);
  return message(text, [paragraph(...(heading ? titleLine(heading) : []), leaf(text, { italic: true }))]);
}

export const placeholderView = (job: Job): View =>
  progressView(job, job.heading && job.kind !== 'question' ? 'writing' : 'reading');

export function leftOutNote({ leftOut = [] }: Ask, locale: Locale): string[] {
  const names = leftOut.map((name) => clip(name, 100)).join(', ');
  return names ? [say(locale, 'leftOut', { names })] : [];
}

/** `name` says which of several links or files it is about. */
export function refusalView(failure: Failure, locale: Locale, name?: string): Required<View> {
  const text = `⚠ ${name ? `${clip(name, 200)}\n` : ''}${clip(failure.describe(locale), 1000)}`;
  return message(text, [paragraph(leaf(text))]);
}

/** A stored failure, with Retry where that can help. */
export function failureView(job: Job, { code, values }: NonNullable<Job['failure']>): View {
  const { ask, locale } = job;
  const { text, blocks } = refusalView(Failure.from({ code, values }), locale, ask.subjectName);
  blocks.push(...leftOutNote(ask, locale).map(note), {
    type: 'actions',
    elements: [...retryButtons(job), deleteMenu(job)],
  });
  return { text, blocks };
}

/** A message without its blocks, for when Slack refuses those. */
export function plainView({ text, blocks = [] }: View, locale: Locale): View {
  const room = Math.floor((PLAIN_BYTES * text.length) / Buffer.byteLength(text));
  const hadMenu = blocks.some(({ type }) => type === 'actions');
  return { text: [clipEscaped(text, room), ...(hadMenu ? [say(locale, 'plain')] : [])].join('\n') };
}
