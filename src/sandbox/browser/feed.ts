import { el } from './dom.ts';
import { type Place, state } from './state.ts';

export interface Item {
  key: string;
  /** The item is drawn again only when this changes. */
  data: unknown;
  /** Written by the viewer, or for them alone. */
  own?: boolean;
  render(): HTMLElement;
}

export interface Feed {
  element: HTMLElement;
  /** `topic` names what the items belong to. A new one starts at the bottom, or at the item whose key is `linked`. */
  show(topic: string, items: Item[], linked?: string): void;
}

const NEAR_BOTTOM_PX = 80;

/** A scrolling list that leaves unchanged items alone, so selections, open menus and focus survive updates. */
export function createFeed(): Feed {
  const element = el('div.feed', { role: 'log' });
  let drawn = new Map<string, { signature: string; node: HTMLElement }>();
  let shownTopic = '';
  let scrolledFor: Place | undefined;
  let following = true;
  let lastTop = 0;

  function follow(): void {
    if (following) element.scrollTop = element.scrollHeight;
  }

  // Only scrolling up lets go of the bottom. A pane that opens beside the feed must not.
  element.onscroll = (): void => {
    const { scrollHeight, scrollTop, clientHeight } = element;
    following =
      scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX || (following && scrollTop >= lastTop);
    lastTop = scrollTop;
  };
  new ResizeObserver(follow).observe(element);

  function show(topic: string, items: Item[], linked?: string): void {
    const previous = drawn;
    const focused = document.activeElement;
    drawn = new Map(
      items.map(({ key, data, render }) => {
        const signature = JSON.stringify(data);
        const old = previous.get(key);
        return [key, old?.signature === signature ? old : { signature, node: render() }];
      }),
    );
    const stale = [...previous].filter(([key, old]) => drawn.get(key) !== old);
    const [focusedKey = ''] = stale.find(([, { node }]) => node.contains(focused)) ?? [];
    for (const [, { node }] of stale) node.remove();
    for (const [index, { node }] of [...drawn.values()].entries()) {
      if (element.children[index] !== node) element.insertBefore(node, element.children[index] ?? null);
    }
    const buttons = [...(drawn.get(focusedKey)?.node.querySelectorAll('button') ?? [])];
    buttons.find((button) => button.textContent === focused?.textContent)?.focus({ preventScroll: true });

    for (const [key, { node }] of drawn) node.classList.toggle('linked', key === state.place.linked);

    // Someone who has scrolled up stays there, unless the new message is their own doing.
    const isNew = !previous.has(items.at(-1)?.key ?? '');
    following ||= topic !== shownTopic || (isNew && items.at(-1)?.own === true);
    shownTopic = topic;
    const target = drawn.get(linked ?? '')?.node;
    if (target && scrolledFor !== state.place) {
      scrolledFor = state.place;
      following = false;
      target.scrollIntoView({ block: target.offsetHeight > element.clientHeight ? 'start' : 'center' });
    }
    follow();
  }

  return { element, show };
}
