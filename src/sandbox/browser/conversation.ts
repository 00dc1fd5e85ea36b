import { APP, channels } from '../workspace/directory.ts';
import { renderBlocks } from './blocks.ts';
import { createComposer } from './composer.ts';
import { act } from './connection.ts';
import { type Child, el, fill } from './dom.ts';
import { createFeed, type Item } from './feed.ts';
import { messageItem } from './message.ts';
import { avatar, directory } from './people.ts';
import { DM, go, onChange, openThread, state } from './state.ts';
import { findDiscussion, renderSuggestions } from './suggestions.ts';
import { dayOf } from './time.ts';
import { words } from './words.ts';

/** The middle of the page: a channel, the bot's DM or its Home tab. */
export function createConversation(): HTMLElement {
  const header = el('header.bar');
  const feed = createFeed();
  const home = el('div.home');
  const suggestions = el('div.suggestions');
  const composer = createComposer(() => ({ channel: state.place.channel }));
  const chat = el('div.chat', {}, feed.element, suggestions, composer.element);

  whenChanged(
    () => [state.place.channel, state.place.home, findDiscussion()?.ts],
    () => {
      const inDm = state.place.channel === DM;
      fill(header, ...(inDm ? appHeader() : channelHeader()));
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
    const { channel, linked } = state.place;
    feed.show(channel, itemsIn(channel), linked && (openThread()?.ts ?? linked));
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

function itemsIn(channel: string): Item[] {
  const items: Item[] = [{ key: channel, data: channel, render: introduction }];
  let lastDay: string | undefined;
  for (const message of state.snapshot.messages) {
    if (message.channel !== channel || (message.thread_ts && message.subtype !== 'thread_broadcast'))
      continue;
    const day = dayOf(message.ts);
    if (day !== lastDay)
      items.push({ key: `day ${message.ts}`, data: day, render: () => el('div.day', {}, el('h4', {}, day)) });
    lastDay = day;
    items.push(messageItem(message, 'channel'));
  }
  return items;
}

function about(): typeof words.general {
  const { channel } = state.place;
  return channel === channels.launch ? words.launch : words.general;
}

function introduction(): HTMLElement {
  const { welcome, introduction } = state.place.channel === DM ? words.dm : about();
  return el('div.introduction', {}, avatar(APP.userId), el('h3', {}, welcome), el('p', {}, introduction));
}

function channelHeader(): Child[] {
  return [el('h2', {}, `# ${directory.conversation(state.place.channel)?.name}`), el('p', {}, about().topic)];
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
