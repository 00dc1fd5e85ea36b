import type { Element } from '../markup.ts';
import { byAttribute, child, children, setting } from './xml.ts';

/** The style with an id, then the one that it is based on, and so on. */
export type Styles = (id: string | undefined) => Element[];

/** Word's own styles go four deep. The limit also ends a style that is based on itself. */
const MAX_INHERITANCE = 12;

export function readStyles(part: Element | undefined): Styles {
  const styles = byAttribute(children(part, 'style'), 'w:styleId');
  return (id) => {
    const chain: Element[] = [];
    let style = id === undefined ? undefined : styles.get(id);
    for (; style && chain.length < MAX_INHERITANCE; style = styles.get(setting(style, 'basedOn') ?? ''))
      chain.push(style);
    return chain;
  };
}

export function styleIdOf(paragraph: Element): string | undefined {
  // This is asked for every run, so it looks only where the settings must be: first.
  return setting(
    paragraph.children.find((node) => typeof node !== 'string'),
    'pStyle',
  );
}

/** A setting from the first of these elements or styles that has it. */
export function inherited(holders: Element[], ...path: string[]): Element | undefined {
  for (const holder of holders) {
    const found = child(holder, ...path);
    if (found) return found;
  }
  return undefined;
}
