import type { Shown } from '../page/snapshot.ts';
import { APP } from '../workspace/directory.ts';
import { avatar } from './avatar.ts';
import { renderBlocks } from './blocks.ts';
import { createComposer } from './composer.ts';
import { act } from './connection.ts';
import { type Child, el, fill } from './dom.ts';
import { createFeed, type Item } from './feed.ts';
import { renderMessage } from './message.ts';
import { DM, go, onChange, repliesTo, state } from './state.ts';
import { renderSuggestions } from './suggestions.ts';
import { words } from './words.ts';

/** The middle of the page: #general, the bot's DM or its Home tab. */
export function createConversation(): HTMLElement {
  const header = el('header.bar');
  const feed = createFeed();
  const home = el('div.home');
  const suggestions = el('div.suggestions');
  const composer = createComposer(() => ({ channel: state.place.channel }));
  const chat = el('div.chat', {}, feed.element, suggestions, composer.element);

  whenChanged(
    () => [state.place.channel, state.place.home, state.snapshot.messages[0]?.ts],
    () => {
      const inDm = state.place.channel === DM;
      fill(header, ...(inDm ? appHeader() : [el('h2', {}, '# general'), el('p', {}, words.topic)]));
      fill(suggestions, ...renderSuggestions());
      composer.setPrompt(inDm ? words.dmPrompt : words.channelPrompt);
      chat.hidden = state.place.home === true;
      home.hidden = !chat.hidden;
    },
  );
  whenChanged(
    () => state.snapshot.home,
    () => {
      const blocks = state.snapshot.home?.blocks ?? [];
      fill(
        home,
        renderBlocks(blocks, ({ action }) => act({ type: 'press', choice: JSON.stringify(action) })),
      );
    },
  );
  onChange(() => {
    const { channel } = state.place;
    const roots = state.snapshot.messages.filter(
      (message) => message.channel === channel && !message.thread_ts,
    );
    feed.show(channel, [{ key: channel, data: channel, render: introduction }, ...roots.map(rootItem)]);
  });

  return el('main', {}, header, chat, home);
}

function whenChanged(read: () => unknown, draw: () => void): void {
  let drawn: string | undefined;
  onChange(() => {
    const current = JSON.stringify(read());
    if (current !== drawn) draw();
    drawn = current;
  });
}

function rootItem(message: Shown): Item {
  const repliers = repliesTo(message).flatMap(({ user = '', visibleTo }) => (visibleTo ? [] : [user]));
  return { key: message.ts, data: [message, repliers], render: () => renderMessage(message, repliers) };
}

function introduction(): HTMLElement {
  const inDm = state.place.channel === DM;
  return el(
    'div.introduction',
    {},
    avatar(APP.userId),
    el('h3', {}, inDm ? words.dmWelcome : words.welcome),
    el('p', {}, inDm ? words.dmIntroduction : words.introduction),
  );
}

function appHeader(): Child[] {
  const tab = (label: string, home: boolean): HTMLElement => {
    const onclick = (): void => {
      go({ channel: DM, home });
      if (home) void act({ type: 'home' });
    };
    return el(
      'button',
      { role: 'tab', ariaSelected: String(home === (state.place.home ?? false)), onclick },
      label,
    );
  };
  const tabs = el('div.tabs', { role: 'tablist' }, tab(words.home, true), tab(words.messages, false));
  return [avatar(APP.userId), el('h2', {}, APP.name), tabs];
}
