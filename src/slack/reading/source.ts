import { Failure } from '../../failure.ts';
import type { Job } from '../../queue/job.ts';
import { readLink, readText } from '../../sources/read.ts';
import type { Source } from '../../sources/source.ts';
import type { Heading } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { isRefusal } from '../outbox/errors.ts';
import { readUpload } from './file.ts';
import { type Direct, settleSubject } from './subject.ts';
import { readConversation, withNames } from './thread.ts';

type Read = Source & Partial<Pick<Heading, 'link' | 'restricted'>>;

function withoutCredentials(link: string): string {
  return Object.assign(new URL(link), { username: '', password: '' }).href;
}

async function read(bot: Bot, job: Job, subject: Direct): Promise<Read> {
  const { request, signal } = job;
  switch (subject.kind) {
    case 'text':
      return {
        ...(await readText(await withNames(bot, subject.text), signal)),
        restricted: request.ask.via === 'command',
      };
    case 'link': {
      const { privateHost, ...source } = await readLink(subject.url, {
        allowHosts: bot.config.allowHosts,
        signal,
      });
      return { ...source, link: withoutCredentials(subject.url), restricted: privateHost };
    }
    case 'file':
      return readUpload(bot, subject.id, signal);
    case 'conversation':
      return readText(await readConversation(bot, job, subject.ts), signal);
  }
}

function explain(error: unknown): unknown {
  if (isRefusal(error, 'missing_scope') && error.needed)
    return new Failure('missing_scope', { scope: error.needed });
  if (isRefusal(error, 'thread_not_found', 'message_not_found', 'file_not_found', 'file_deleted'))
    return new Failure('message_gone');
  return isRefusal(error, 'not_in_channel', 'channel_not_found', 'no_permission', 'access_denied')
    ? new Failure('not_invited')
    : error;
}

/** Turns what a request points at into a source, and the heading for its card. */
export async function readSource(bot: Bot, job: Job): Promise<{ source: Source; heading: Heading }> {
  try {
    const { link, restricted = false, ...source } = await read(bot, job, await settleSubject(bot, job));
    return { source, heading: { title: source.title, words: source.words, link, restricted } };
  } catch (error) {
    throw explain(error);
  }
}
