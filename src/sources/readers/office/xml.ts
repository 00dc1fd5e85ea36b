import { type Element, findAll } from '../markup.ts';

/** The tag without its prefix. Word and PowerPoint name paragraphs, runs and tables alike but for that. */
export function localName({ tag }: Element): string {
  return tag.slice(tag.indexOf(':') + 1);
}

/** Follows a path of children, taking the first of each name. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  let element = parent;
  for (const name of path) element = element?.children.find((node) => isNamed(node, name));
  return element;
}

export function children(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((node) => isNamed(node, name)) ?? [];
}

export function descendants(root: Element | undefined, name: string): Element[] {
  return root ? findAll(root, (element) => localName(element) === name) : [];
}

/** The `val` attribute at the end of a path, which is how Office writes most settings. */
export function setting(parent: Element | undefined, ...path: string[]): string | undefined {
  const attributes = child(parent, ...path)?.attributes;
  return attributes?.['w:val'] ?? attributes?.['m:val'] ?? attributes?.val;
}

/** A switch is on by being there, unless its value says otherwise. */
export function isOn(element: Element | undefined): boolean {
  return element !== undefined && !/^(?:0|false|off)$/.test(setting(element) ?? '');
}

export function byAttribute(elements: Element[], name: string): Map<string | undefined, Element> {
  return new Map(elements.map((element) => [element.attributes[name], element]));
}

function isNamed(node: Element | string, name: string): node is Element {
  return typeof node !== 'string' && node.tag.endsWith(name) && localName(node) === name;
}
