import type { Shown } from '../page/snapshot.ts';
import { createComposer } from './composer.ts';
import { el, iconButton } from './dom.ts';
import { createFeed, type Item } from './feed.ts';
import { renderMessage } from './message.ts';
import { go, onChange, repliesTo, state } from './state.ts';
import { words } from './words.ts';

export function createThread(): HTMLElement {
  const feed = createFeed();
  const composer = createComposer(() => state.place);
  composer.setPrompt(words.threadPrompt);
  const close = iconButton('close', words.close, () => go({ channel: state.place.channel }));
  const header = el('header.bar', {}, el('h2', {}, words.thread), close);
  const pane = el('aside', { ariaLabel: words.thread, hidden: true }, header, feed.element, composer.element);

  onChange(() => {
    const root = state.snapshot.messages.find(({ ts }) => ts === state.place.thread);
    pane.hidden = !root;
    feed.show(root?.ts ?? '', root ? items(root) : []);
  });
  return pane;
}

function items(root: Shown): Item[] {
  const item = (message: Shown): Item => ({
    key: message.ts,
    data: message,
    render: () => renderMessage(message, []),
  });
  const replies = repliesTo(root);
  const count = replies.filter(({ visibleTo }) => !visibleTo).length;
  const rule = {
    key: 'count',
    data: count,
    render: () => el('div.rule', { hidden: count === 0 }, words.replies(count)),
  };
  return [item(root), rule, ...replies.map(item)];
}
