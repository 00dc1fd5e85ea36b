import { type Element, findAll, lineage, shortTextOf } from '../markup.ts';
import { isNamed } from './labels.ts';
import { toPlainText } from './plain-text.ts';
import { setOf } from './tags.ts';

const AUTHOR_WORDS = setOf('author username user creator poster name nickname');
const PROFILE_LINK = /(?:^|\/)(?:u|users?|members?|memberlist|profile|people)[/?.]|action=profile/;
const LONGEST_NAME = 40;
/** How many boxes may lie between a post's text and the box that also has its author. */
const REACH = 8;

/** Around each post's text, the largest box that holds no other post's. */
export function framesOf(bodies: Element[]): Element[] {
  const shared = new Set<Element>();
  const seen = new Set<Element>();
  for (const body of bodies) for (const outer of lineage(body)) (seen.has(outer) ? shared : seen).add(outer);
  return bodies.map(
    (body) =>
      lineage(body)
        .slice(0, REACH)
        .findLast((outer) => !shared.has(outer)) ?? body,
  );
}

/** Who wrote a post, as named beside its text. A name within the text is someone who is quoted or addressed. */
export function authorOf(body: Element, frame: Element): string | undefined {
  const tagged = lineage(body).map(({ attributes }) => attributes['data-author'] ?? attributes.author);
  const quoted = new Set(findAll(body, namesAuthor));
  const labels = findAll(withHead(frame, body), (element) => namesAuthor(element) && !quoted.has(element));
  // Whoever edited a post may be named before its author.
  const declared = labels.filter(({ attributes }) => attributes.itemprop === 'author');
  const names = [...declared, ...labels]
    .slice(0, 10)
    .flatMap((label) => [
      ...findAll(label, ({ tag, attributes }) => tag === 'a' || attributes.itemprop === 'name'),
      label,
    ])
    .filter((label) => shortTextOf(label, LONGEST_NAME))
    .map(toPlainText);
  // An avatar may be drawn with an initial.
  return [...tagged, ...names].find(
    (name) => name && /\p{L}.|.\p{L}|\p{sc=Han}/u.test(name) && !name.includes('\n'),
  );
}

/** Where replies nest inside a post's box, its author is named in that box, before its text. */
function withHead(frame: Element, body: Element): Element {
  const siblings = frame.parent?.children.slice(0, 8) ?? [];
  const head = siblings.slice(0, Math.max(siblings.indexOf(frame), 0));
  const isHead = head.every(
    (node) => typeof node === 'string' || shortTextOf(node, LONGEST_NAME * 2) !== undefined,
  );
  const isAlike = (node: Element | string): boolean =>
    typeof node !== 'string' && node.attributes.class === body.attributes.class;
  return { ...frame, children: isHead && !head.some(isAlike) ? [frame, ...head.reverse()] : [frame] };
}

function namesAuthor(element: Element): boolean {
  const { itemprop, href = '' } = element.attributes;
  return itemprop === 'author' || isNamed(element, AUTHOR_WORDS) || PROFILE_LINK.test(href);
}
