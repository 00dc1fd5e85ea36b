import { Parser } from 'htmlparser2';
import { Failure } from '../../failure.ts';
import { MAX_ELEMENTS, MAX_NESTING } from '../limits.ts';

/** An HTML or XML element. Far lighter than a DOM node, since a large page has a hundred thousand of them. */
export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
  parent?: Element;
  /** What is drawn before a list item: its number, or its checkbox. */
  marker?: string;
  /** The words of its classes and id, once they have been asked for. */
  words?: string[];
}

/** Old editors leave these open by the hundred. They get an element only when it may hide or move their text. */
const FORMATTING = /^(?:font|b|i|u|big)$/;
const TELLING_STYLE = /display|visibility|line-through|vertical-align|font-size: ?0/i;
const MAX_OPEN_TAGS = MAX_NESTING * 20;
/** Readers walk up from an element to the root, so one that lies deeper than this counts as several. */
const USUAL_DEPTH = 20;

/** An end tag that matches nothing is looked for among all the open ones, and never reported to the builder. */
class WatchedParser extends Parser {
  beforeEndTag?: () => void;

  override onclosetag(start: number, end: number): void {
    this.beforeEndTag?.();
    super.onclosetag(start, end);
  }
}

export function parseMarkup(markup: string, syntax: 'html' | 'xml'): Element {
  const root: Element = { tag: '#root', attributes: {}, children: [] };
  const outside: { element: Element; depth: number }[] = [];
  let current = { element: root, depth: 0 };
  let elements = 0;
  function count(weight: number): void {
    elements += weight;
    if (syntax === 'html') checkElements(elements);
  }
  const builder = {
    onopentag(tag: string, attributes: Element['attributes']): void {
      count(Math.max(1, current.depth / USUAL_DEPTH));
      if (outside.push(current) > MAX_OPEN_TAGS || current.depth >= MAX_NESTING)
        throw new Failure('too_deep', { limit: MAX_NESTING });
      // Nothing inside a drawing is read.
      if (current.element.tag === 'svg' || isMereFormatting(tag, attributes)) return;
      // The parser misses that a paragraph or item ends the one before when formatting was left open in it.
      const isSibling = tag === current.element.tag && (tag === 'p' || tag === 'li');
      const parent = (isSibling && current.element.parent) || current.element;
      // With every field there from the start, all elements have one shape, which makes walking them faster.
      const element: Element = { tag, attributes, children: [], parent, marker: undefined, words: undefined };
      parent.children.push(element);
      current = { element, depth: current.depth + (isSibling ? 0 : 1) };
    },
    onclosetag(): void {
      // An array that was pushed to keeps room for 16 more, which doubles the size of the tree.
      if (current.element !== outside.at(-1)?.element)
        current.element.children = current.element.children.slice();
      current = outside.pop() ?? current;
    },
    ontext(text: string): void {
      const { children } = current.element;
      // The parser reports each entity on its own.
      if (typeof children.at(-1) === 'string') children[children.length - 1] += text;
      else children.push(text);
    },
  };
  // HTML has no CDATA sections. A browser skips to the next `>`, but the parser would drop everything up to `]]>`.
  const text = syntax === 'html' ? markup.replaceAll('<![CDATA[', '<!CDATA[') : markup;
  const parser = new WatchedParser(builder, { xmlMode: syntax === 'xml' });
  parser.beforeEndTag = () => count(outside.length / MAX_NESTING);
  parser.end(text);
  return root;
}

export function checkElements(count: number): void {
  if (count > MAX_ELEMENTS) throw new Failure('too_many_elements', { limit: MAX_ELEMENTS });
}

function isMereFormatting(
  tag: string,
  { class: classes, hidden, style = '' }: Element['attributes'],
): boolean {
  return FORMATTING.test(tag) && !classes && hidden === undefined && !TELLING_STYLE.test(style);
}

export function childElements(element: Element): Element[] {
  return element.children.filter((child) => typeof child !== 'string');
}

/** The descendants that pass the test, in document order. */
export function findAll(
  root: Element,
  test: (element: Element) => boolean,
  found: Element[] = [],
): Element[] {
  for (const child of root.children) {
    if (typeof child === 'string') continue;
    if (test(child)) found.push(child);
    findAll(child, test, found);
  }
  return found;
}

/** Removes the descendants that pass the test, without looking inside them. */
export function removeAll(root: Element, test: (element: Element) => boolean): void {
  root.children = root.children.filter((child) => typeof child === 'string' || !test(child));
  for (const child of root.children) if (typeof child !== 'string') removeAll(child, test);
}

/** The element itself, then each ancestor. */
export function lineage(element: Element): Element[] {
  const line: Element[] = [];
  for (let next: Element | undefined = element; next; next = next.parent) line.push(next);
  return line;
}

export function textOf(node: Element | string): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}

/** An element's text, or nothing if there is more than `limit` of it. Stops there, so it is cheap on a large one. */
export function shortTextOf(element: Element, limit: number): string | undefined {
  let text = '';
  const fits = (node: Element | string): boolean => {
    if (typeof node !== 'string') return node.children.every(fits);
    text += node.trim() && node;
    return text.length <= limit;
  };
  return fits(element) ? text.trim() : undefined;
}
