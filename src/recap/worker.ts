import { serve } from '../workers/serve.ts';
import { subjectOf, topicLines } from './excerpts.ts';
import { outlineOf } from './outline.ts';
import type { NumberedPost, Post, Reader } from './post.ts';

const tasks = {
  start(_: undefined): void {},
  outline: ({ posts, reader }: { posts: Post[]; reader: Reader }) => outlineOf(posts, reader),
  quote: ({
    topics,
    others,
    scale,
  }: {
    topics: NumberedPost[][];
    others: NumberedPost[][];
    scale: number;
  }) => ({
    topics: topics.map((posts) => topicLines(posts, scale)),
    subjects: others.map(subjectOf),
  }),
};

export type RecapTasks = typeof tasks;

export default serve(tasks);
