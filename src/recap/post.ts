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
