import { z } from 'zod';
import type { Post } from '../../src/recap/post.ts';
import { readData } from '../jsonl.ts';

const weekSchema = z.object({
  id: z.string(),
  messages: z.array(
    z.object({ at: z.string(), user: z.string(), text: z.string(), conversation: z.number() }),
  ),
});

export type Week = z.infer<typeof weekSchema>;

/** The rules were developed on each channel's first week, which are the even rows. */
export const readWeeks = (): Promise<Week[]> => readData('channel-weeks.jsonl', weekSchema);

/** A post's link is its index. Unless `threaded`, nothing of the labelled conversations reaches the product. */
export function postsOf({ messages }: Week, threaded: boolean): Post[] {
  return messages.map(({ at, user, text, conversation }, index) => ({
    text: text.replace(/<(@\w+|https?:[^<>|]+)[^<>]*>/g, '$1'),
    speaker: user,
    author: user,
    at: Date.parse(at),
    thread: threaded ? String(conversation) : undefined,
    mentions: [...text.matchAll(/<@(\w+)>/g)].map(([, name = '']) => name),
    place: { message: String(index), time: at.slice(0, 16).replace('T', ' ') },
  }));
}
