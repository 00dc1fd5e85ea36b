import { readLink, readPassages, readText } from '../../sources/read.ts';
import type { Source } from '../../sources/source.ts';
import { type Heading, type Job, type Subject, sourceChannelOf } from '../../store/job.ts';
import type { Slack } from '../slack.ts';
import { rereadChannel } from './channel.ts';
import { readUpload } from './file.ts';
import { readThread } from './thread.ts';

export type Readable = Extract<Subject, { kind: 'text' | 'link' | 'file' | 'conversation' | 'channel' }>;

type Asker = Pick<Job, 'user' | 'ask'>;
type Read = Source & Partial<Pick<Heading, 'link' | 'restricted'>>;

export function withoutCredentials(link: string): string {
  return Object.assign(URL.parse(link) ?? { href: link }, { username: '', password: '' }).href;
}

async function read(
  slack: Slack,
  { user, ask }: Asker,
  subject: Readable,
  allowHosts: string[],
  signal: AbortSignal,
): Promise<Read> {
  switch (subject.kind) {
    case 'text':
      return {
        ...(await readText(await slack.people.withNames(subject.text), signal, user)),
        restricted: !subject.from && ask.via === 'command',
      };
    case 'link': {
      const isTrusted = allowHosts.length > 0 && !ask.byBot && (await slack.people.isFullMember(user));
      const { privateHost, ...source } = await readLink(subject.url, {
        allowHosts: isTrusted ? allowHosts : [],
        signal,
        owner: user,
      });
      return { ...source, link: withoutCredentials(subject.url), restricted: privateHost };
    }
    case 'file':
      return readUpload(slack, subject.id, user, signal);
    case 'channel':
      return readPassages(await rereadChannel(slack, subject, { user, ask }, signal), signal, user);
    case 'conversation': {
      const thread = { channel: sourceChannelOf(ask), threadTs: subject.ts };
      return readPassages(await readThread(slack, thread, { user, ask }, signal), signal, user);
    }
  }
}

export function talkIn({ passages }: Pick<Source, 'passages'>): Heading['talk'] {
  const days = passages
    .flatMap(({ place }) => (place && 'time' in place ? [place.time.slice(0, 10)] : []))
    .sort();
  const [from, to] = [days[0], days.at(-1)];
  const people = new Set(passages.map(({ speaker }) => speaker)).size;
  return from && to ? { messages: days.length, people, from, to } : undefined;
}

/** Reads a subject with the asker's rights. The heading has all that a card keeps of the source. */
export async function readSubject(
  slack: Slack,
  asker: Asker,
  subject: Readable,
  allowHosts: string[],
  signal: AbortSignal,
): Promise<{ source: Source; heading: Heading }> {
  const { link, restricted = false, ...source } = await read(slack, asker, subject, allowHosts, signal);
  if (asker.ask.passedOver === 'replies') source.omitted.push({ what: 'replies' });
  const { title, words, omitted, recognized } = source;
  const again =
    subject.kind === 'text' ? subject.from && { kind: 'message' as const, ...subject.from } : subject;
  return {
    source,
    heading: { title, words, link, restricted, omitted, recognized, subject: again, talk: talkIn(source) },
  };
}
