import type { Passage } from '../../source.ts';
import { type Element, findAll, lineage, removeAll } from '../markup.ts';
import { authorOf, framesOf } from './authors.ts';
import { findCore } from './core.ts';
import { isNamed, isNamedAsContent, templateOf } from './labels.ts';
import type { Layout } from './layout.ts';
import { toPlainText } from './plain-text.ts';
import { isBox, setOf } from './tags.ts';
import { hasLinkedHeading } from './teasers.ts';
import { isHidden } from './visibility.ts';

const REPLY_WORDS = setOf('comment reply');
/** These have authors too, but nobody is talking to anybody. */
const OTHER_WORDS = setOf('review reviews testimonial testimonials related similar signature');
const CONTROL_WORDS = setOf('signature button btn share tooltip');
const TEMPLATES_TO_TRY = 4;
/** In letters of prose. With more than this before them, posts are comments under an article. */
const LONGEST_OPENING = 600;

interface Post {
  body: Element;
  /** The box that also has its author, its date and its buttons. */
  frame: Element;
  speaker?: string;
}

/** The posts of a forum's thread, each with its author, if that is what the page holds. */
export function readThread(layout: Layout): Passage[] | undefined {
  if (layout.genre && layout.genre !== 'discussion') return undefined;
  for (const bodies of likelyTemplates(layout)) {
    const frames = framesOf(bodies);
    const boxes = bodies.map((body, index) => toPost(body, frames[index]));
    if (!arePosts(boxes, layout)) continue;
    // A template without classes fits other boxes too, such as the one for breadcrumbs.
    const replies = boxes.filter(({ body, speaker }) => speaker || body.attributes.class);
    const opening = findOpening(layout, replies);
    if (isMainText(opening, replies, layout))
      return (opening ? [opening, ...replies] : replies).map(toPassage);
  }
  return undefined;
}

/** The groups of boxes that share a template, those with the most prose first. */
function likelyTemplates({ root, measureAll, furniture }: Layout): Element[][] {
  const groups = new Map<string, { boxes: Set<Element>; score: number }>();
  const isText = (element: Element): boolean =>
    isBox(element) && measureAll(element).letters > 0 && !isNamed(element, OTHER_WORDS);
  for (const box of findAll(root, isText)) {
    // Classes with digits tell one post from the next.
    const template = templateOf(box)
      .replace(/ \S*/g, (name) => (/\d/.test(name) ? '' : name))
      .replace(/\d+/g, '');
    const group = groups.get(template) ?? { boxes: new Set(), score: 0 };
    groups.set(template, group);
    group.boxes.add(box);
    const weight = furniture.get(box) === 'likely' ? 0.5 : isNamedAsContent(box) ? 1.5 : 1;
    group.score += measureAll(box).nearProse * weight;
  }
  // A quotation may use the template of the post that it stands in.
  const isOutermost = (box: Element, boxes: Set<Element>): boolean =>
    lineage(box).every((outer) => (outer === box || !boxes.has(outer)) && !isAside(outer));
  return [...groups.values()]
    .filter(({ boxes, score }) => boxes.size > 1 && score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, TEMPLATES_TO_TRY)
    .map(({ boxes }) => [...boxes].filter((box) => isOutermost(box, boxes)))
    .filter((bodies) => bodies.length > 1);
}

function arePosts(posts: Post[], { genre, measureAll, aboveTitle }: Layout): boolean {
  const most = (test: (post: Post) => boolean): boolean => posts.filter(test).length > posts.length / 2;
  const isOther = (outer: Element): boolean => !aboveTitle.has(outer) && isNamed(outer, OTHER_WORDS);
  if (
    most(({ body }) => lineage(body).some(isOther) || measureAll(body).linked > measureAll(body).letters / 2)
  )
    return false;
  // A blog's front page has an author beside each piece too, under its linked title.
  if (most(({ frame }) => hasLinkedHeading(frame, measureAll))) return false;
  return most(({ body, speaker }) => !!speaker || (!!genre && isNamed(body, REPLY_WORDS)));
}

/** The post that opens a thread may have a template of its own. It stands between the title and the replies. */
function findOpening(layout: Layout, replies: Post[]): Post | undefined {
  const { root, heading, furniture, measure } = layout;
  const first = replies[0]?.frame ?? root;
  const order = findAll(root, () => true);
  const around = new Set(lineage(first));
  const between = new Set(order.slice(heading ? order.indexOf(heading) : 0, order.indexOf(first)));
  const isCandidate = (box: Element): boolean =>
    between.has(box) &&
    !around.has(box) &&
    lineage(box).every((outer) => around.has(outer) || furniture.get(outer) !== 'sure');
  const body = findCore(layout, isCandidate);
  if (body === root) return undefined;
  const post = toPost(body, framesOf([body, first])[0]);
  // Without an author, a line or two there is the forum's own notice.
  return post.speaker || measure(body).prose > LONGEST_OPENING / 4 ? post : undefined;
}

function isMainText(
  opening: Post | undefined,
  replies: Post[],
  { root, core, genre, measure, measureAll }: Layout,
): boolean {
  const sum = (boxes: Element[]): number => boxes.reduce((total, box) => total + measureAll(box).prose, 0);
  const posts = opening ? [opening, ...replies] : replies;
  const prose = sum(posts.map(({ body }) => body));
  if (genre) return prose >= measure(core).nearProse;
  const elsewhere = measureAll(root).prose - sum(posts.map(({ frame }) => frame));
  const isUnderArticle =
    sum(opening ? [opening.body] : []) > LONGEST_OPENING ||
    !posts.some(({ frame }) => lineage(core).includes(frame));
  return !isUnderArticle && prose > elsewhere;
}

function toPost(body: Element, frame = body): Post {
  return { body, frame, speaker: authorOf(body, frame) };
}

function toPassage({ body, speaker }: Post): Passage {
  removeAll(
    body,
    (element) =>
      isHidden(element) ||
      isAside(element) ||
      element.tag === 'button' ||
      (isBox(element) && isNamed(element, CONTROL_WORDS)),
  );
  const text = toPlainText(body);
  return speaker ? { text, speaker } : { text };
}

function isAside({ tag }: Element): boolean {
  return tag === 'aside' || tag === 'nav' || tag === 'footer';
}
