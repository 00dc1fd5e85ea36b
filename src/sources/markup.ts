import { Parser } from 'htmlparser2';
import { Failure } from '../failure.ts';
import { MAX_NESTING } from './limits.ts';

/** An HTML or XML element. Far lighter than a DOM node, since a large page has a hundred thousand of them. */
export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
  parent?: Element;
}

export function parseMarkup(markup: string, syntax: 'html' | 'xml'): Element {
  const root: Element = { tag: '#root', attributes: {}, children: [] };
  let current = root;
  let depth = 0;
  const builder = {
    onopentag(tag: string, attributes: Element['attributes']): void {
      if (++depth > MAX_NESTING) throw new Failure('too_deep', { limit: MAX_NESTING });
      const element: Element = { tag, attributes, children: [], parent: current };
      current.children.push(element);
      current = element;
    },
    onclosetag(): void {
      depth--;
      current = current.parent ?? root;
    },
    ontext(text: string): void {
      const { children } = current;
      // The parser reports each entity on its own.
      if (typeof children.at(-1) === 'string') children[children.length - 1] += text;
      else children.push(text);
    },
  };
  new Parser(builder, { xmlMode: syntax === 'xml' }).end(markup);
  return root;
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
