import { DISCUSSION, ENGLISH_TEXT, JAPANESE_TEXT } from '../page/samples.ts';
import { send } from './composer.ts';
import { type Child, el } from './dom.ts';
import { DM, go, state } from './state.ts';
import { words } from './words.ts';

/** One-click requests, each exactly what a person could have typed. */
export function renderSuggestions(): Child[] {
  const { channel } = state.place;
  const discussion = state.snapshot.messages.find(({ text }) => text === DISCUSSION[0][1]);
  const chip = (prefix: string, label: string, text: string, thread?: string): HTMLElement => {
    const onclick = (): void => {
      if (thread) go({ channel, thread });
      void send({ channel, thread }, `${prefix} ${text}`.trim());
    };
    return el('button.chip', { onclick }, prefix && el('code', {}, prefix), label);
  };
  const [command, mention] = channel === DM ? ['', ''] : ['/cod', '@cod'];
  return [
    el('span', {}, words.try),
    chip(command, words.tryEnglish, ENGLISH_TEXT),
    chip(mention, words.tryJapanese, JAPANESE_TEXT),
    discussion?.channel === channel && chip(mention, words.tryThread, 'thread', discussion.ts),
    chip(command, words.tryHelp, 'help'),
  ];
}
