import type { Message } from '../workspace/message.ts';
import { createComposer } from './composer.ts';
import { el, iconButton } from './dom.ts';
import { createFeed, type Item } from './feed.ts';
import { messageItem } from './message.ts';
import { go, onChange, openThread, repliesTo, state } from './state.ts';
import { words } from './words.ts';

export function createThread(): HTMLElement {
  const feed = createFeed();
  const composer = createComposer(() => ({ channel: state.place.channel, thread: openThread()?.ts }));
  composer.setPrompt(words.threadPrompt);
  const close = iconButton('close', words.close, () => go({ channel: state.place.channel }));
  const header = el('header.bar', {}, el('h2', {}, words.thread), close);
  const pane = el('aside', { ariaLabel: words.thread, hidden: true }, header, feed.element, composer.element);

  onChange(() => {
    const root = openThread();
    pane.hidden = !root;
    feed.show(root?.ts ?? '', root ? items(root) : [], state.place.linked);
  });
  return pane;
}

function items(root: Message): Item[] {
  const item = (message: Message): Item => messageItem(message, 'thread');
  const replies = repliesTo(root);
  const count = replies.filter(({ visibleTo }) => !visibleTo).length;
  const rule = {
    key: 'count',
    data: count,
    render: () => el('div.rule', { hidden: count === 0 }, words.replies(count)),
  };
  return [item(root), rule, ...replies.map(item)];
}
