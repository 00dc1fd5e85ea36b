export type Child = Node | string | false | undefined;

/** Makes `tag.class.class`. Strings become text nodes, so nothing that anyone wrote is ever parsed as HTML. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const element = Object.assign(document.createElement(tag as Tag), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

const ICONS = {
  attach: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6 6 18',
  eye: 'M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z',
  file: 'M6 3h8l4 4v14H6zm3 9h6m-6 4h6',
  fish: 'M3 12c3-6 10-7 14-1l4-4v10l-4-4c-4 6-11 5-14-1zm5-1v.5',
  forward: 'M14 5l7 7-7 7v-4c-5 0-8 1-11 4 1-6 4-10 11-10z',
  more: 'M5 11.5v1m7-1v1m7-1v1',
  reply: 'M4 5h16v11h-9l-4 4v-4H4z',
  send: 'M4 4l17 8-17 8 3-8zm3 8h7',
  summarize: 'M4 6h16M4 12h11M4 18h6',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.classList.add('icon', name);
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}

export function iconButton(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  return el('button.quiet', { type: 'button', title: label, ariaLabel: label, onclick }, icon(name));
}
