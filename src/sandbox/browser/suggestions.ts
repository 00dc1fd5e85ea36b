import { DISCUSSION, DOCUMENT, ENGLISH_TEXT, JAPANESE_TEXT } from '../page/samples.ts';
import { channels } from '../workspace/directory.ts';
import type { Message } from '../workspace/message.ts';
import { send } from './composer.ts';
import { type Child, el } from './dom.ts';
import { DM, go, state } from './state.ts';
import { words } from './words.ts';

export function findDiscussion(): Message | undefined {
  return state.snapshot.messages.find(({ text }) => text === DISCUSSION[0][1]);
}

const DOCUMENTS = Object.entries({
  'night-trains.md': DOCUMENT,
  'tool-library.md': ENGLISH_TEXT,
  'strawberries.md': JAPANESE_TEXT,
});

/** The sandbox may have no network. They take turns, since a watched channel gives a source only one card. */
function shareDocument(channel: string): void {
  const shared = state.snapshot.messages.filter((message) => message.channel === channel && message.files);
  const [name = '', text] = DOCUMENTS[shared.length % DOCUMENTS.length] ?? [];
  const file = new File([`# ${text}`], name, { type: 'text/markdown' });
  void send({ channel }, words.sharedDocument, [file]);
}

/** One-click requests, each exactly what a person could have typed. */
export function renderSuggestions(): Child[] {
  const { channel } = state.place;
  const discussion = findDiscussion();
  const chip = (prefix: string, label: string, text: string, thread?: string): HTMLElement => {
    const onclick = (): void => {
      if (thread) go({ channel, thread });
      void send({ channel, thread }, `${prefix} ${text}`.trim());
    };
    return el('button.chip', { onclick }, prefix && el('code', {}, prefix), label);
  };
  if (channel === channels.launch) {
    const requests = [
      ['/cod', 'catchup'],
      ['/cod', words.tryWeek],
      ['@cod', words.tryCatchUp],
    ] as const;
    return [el('span', {}, words.try), ...requests.map(([prefix, text]) => chip(prefix, text, text))];
  }
  const [command, mention] = channel === DM ? ['', ''] : ['/cod', '@cod'];
  return [
    el('span', {}, words.try),
    chip(command, words.tryEnglish, ENGLISH_TEXT),
    chip(mention, words.tryJapanese, JAPANESE_TEXT),
    discussion?.channel === channel && chip(mention, words.tryThread, 'thread', discussion.ts),
    channel !== DM && chip(command, 'catchup #launch', 'catchup #launch'),
    channel !== DM && chip(command, 'watch', 'watch'),
    channel !== DM && el('button.chip', { onclick: () => shareDocument(channel) }, words.tryDocument),
    chip(command, words.tryHelp, 'help'),
  ];
}
