import { detectLanguage } from '../sources/language.ts';
import { sourceText } from '../sources/passages.ts';
import { tidy } from '../sources/tidy.ts';
import { countWords } from '../text/length.ts';
import { type Conversation, findConversations } from './conversations.ts';
import { groupBy, type NumberedPost, type Post, type Reader } from './post.ts';

/** A post that calls on the reader. */
export interface Mention {
  post: NumberedPost;
  /** Whether they have written in its conversation since. */
  isAnswered: boolean;
}

/** All that can be told about a period without a model. */
export interface Outline {
  language: string;
  words: number;
  /** What people wrote, with the alerts that they took up. */
  conversations: Conversation[];
  /** The unanswered first, and then the newest. */
  mentions: Mention[];
  /** The posts of each app, oldest first. The busiest app comes first. */
  alerts: NumberedPost[][];
}

/** An alert that someone writes under within this time is likely what they are writing about. */
const TAKEN_UP_MS = 10 * 60_000;

/** Without an @, a name counts only where it is used to call someone: “Maya, can you…”, or 佐藤さん. */
function callsByName(name: string): (text: string) => boolean {
  const forms = [...new Set([name, name.split(/\s/)[0] ?? ''])].filter(({ length }) => length > 1);
  if (forms.length === 0) return () => false;
  const any = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');
  const call = new RegExp(`(?:^|[.!?] )(?:(?:hi|hey) )?(?:${any})[,:、]|(?<![a-z@])(?:${any}) ?さん`, 'im');
  return (text) => call.test(text);
}

function withoutAlerts(posts: NumberedPost[], reader: Reader): NumberedPost[] {
  const withPeople = new Set(posts.flatMap(({ isByApp, thread }) => (!isByApp && thread ? thread : [])));
  return posts.filter(({ isByApp, thread = '', mentions, at }, index) => {
    const next = posts[index + 1];
    const isTakenUp = next && !next.isByApp && !next.thread && next.at - at < TAKEN_UP_MS;
    return !isByApp || withPeople.has(thread) || isTakenUp || mentions.includes(reader.id);
  });
}

function findMentions(conversations: Conversation[], reader: Reader): Mention[] {
  const isCalled = callsByName(reader.name);
  const mentions = conversations.flatMap(({ posts }) => {
    const lastAnswer = posts.findLast(({ author }) => author === reader.id)?.at ?? 0;
    return posts
      .filter(({ author, isEarlier }) => author !== reader.id && !isEarlier)
      .filter(({ mentions, text }) => mentions.includes(reader.id) || isCalled(text))
      .map((post) => ({ post, isAnswered: post.at < lastAnswer }));
  });
  return mentions.sort((a, b) => Number(a.isAnswered) - Number(b.isAnswered) || b.post.at - a.post.at);
}

export async function outlineOf(given: Post[], reader: Reader): Promise<Outline> {
  const posts = given
    .toSorted((a, b) => a.at - b.at)
    .map((post, index) => ({ ...post, text: tidy(post.text), id: index + 1 }));
  const talk = withoutAlerts(posts, reader);
  const conversations = findConversations(talk);
  const byApps = posts.filter(({ isByApp, isEarlier }) => isByApp && !isEarlier);
  const text = sourceText({ passages: talk.length > 0 ? talk : posts });
  return {
    language: await detectLanguage(text),
    words: countWords(text),
    conversations,
    mentions: findMentions(conversations, reader),
    alerts: groupBy(byApps, ({ speaker }) => speaker).sort((a, b) => b.length - a.length),
  };
}
