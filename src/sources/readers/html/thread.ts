import { type Element, findAll, lineage } from '../markup.ts';
import { labelWords } from './furniture.ts';
import { toPlainText } from './plain-text.ts';
import { setOf } from './tags.ts';

const AUTHOR_WORDS = setOf('author username user creator poster name');
const LONGEST_NAME = 40;
const DISCUSSION = /(?:"@type" ?: ?"|schema\.org\/)(?:DiscussionForumPosting|QAPage)/;

/** Whether the page's structured data calls it a thread. Its comments are then its text, unlike an article's. */
export function declaresDiscussion(root: Element, scripts: string[]): boolean {
  const types = findAll(root, ({ attributes }) => DISCUSSION.test(attributes.itemtype ?? ''));
  return types.length > 0 || scripts.some((script) => DISCUSSION.test(script));
}

export function isReply(element: Element): boolean {
  return labelWords(element).some((word) => word === 'comment' || word === 'comments');
}

/**
 * If most of these boxes have an author beside them, they are a thread's posts. Each is then left with only
 * its author's name, rather than ranks, dates and buttons. Returns whether they were.
 */
export function labelPosts(posts: Element[]): boolean {
  const shared = new Set<Element>();
  const seen = new Set<Element>();
  for (const outer of posts.flatMap(lineage)) (seen.has(outer) ? shared : seen).add(outer);
  if (posts.length < 2) return false;

  const entries = posts.map((post) => {
    const frame = lineage(post).findLast((outer) => !shared.has(outer)) ?? post;
    return { post, frame, author: frame === post ? undefined : authorIn(frame, post) };
  });
  if (entries.filter(({ author }) => author).length <= posts.length / 2) return false;

  for (const { post, frame, author } of entries) {
    if (frame === post) continue;
    frame.children = author
      ? [{ tag: 'p', attributes: {}, children: [`${author}:`], parent: frame }, post]
      : [post];
    post.parent = frame;
  }
  return true;
}

function authorIn(frame: Element, post: Element): string | undefined {
  const quoted = new Set(findAll(post, namesAuthor));
  const labels = findAll(frame, (element) => namesAuthor(element) && !quoted.has(element));
  return labels
    .flatMap((label) => [...findAll(label, ({ tag }) => tag === 'a'), label])
    .map(toPlainText)
    .find((name) => /\p{L}/u.test(name) && name.length <= LONGEST_NAME && !name.includes('\n'));
}

function namesAuthor(element: Element): boolean {
  return (
    element.attributes.itemprop === 'author' || labelWords(element).some((word) => AUTHOR_WORDS.has(word))
  );
}
