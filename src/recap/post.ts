import type { Passage } from '../sources/source.ts';

/** A message in a channel. */
export interface Post extends Passage {
  speaker: string;
  /** The id of the person or app that wrote it. Names can be shared. */
  author: string;
  /** In milliseconds since 1970. */
  at: number;
  /** The same for all the posts of a thread, its first included. */
  thread?: string;
  /** The ids of the people that it mentions. */
  mentions: string[];
  /** Whether it calls on everyone, as @channel does. */
  isAnnouncement?: boolean;
  reactions?: number;
  isByApp?: boolean;
  /** Whether it is from before the period, and is here only as the start of a thread with new replies. */
  isEarlier?: boolean;
}

/** A post with its number in prompts and citations, from 1. */
export interface NumberedPost extends Post {
  id: number;
}

/** Whom a recap is for. */
export interface Reader {
  id: string;
  name: string;
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): T[][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** In order of time, but with each thread's replies under its first post. */
export function inReadingOrder<T extends Post>(posts: T[]): T[] {
  return groupBy(
    posts.toSorted((a, b) => a.at - b.at),
    (post) => post.thread ?? post,
  ).flat();
}
