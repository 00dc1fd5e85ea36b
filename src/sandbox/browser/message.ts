import type { Shown } from '../page/snapshot.ts';
import type { FileInfo } from '../workspace/files.ts';
import type { Attachment } from '../workspace/message.ts';
import { avatar, nameOf } from './avatar.ts';
import { renderBlocks } from './blocks.ts';
import { act } from './connection.ts';
import { el, icon, iconButton } from './dom.ts';
import { awaitAnswer, DM, go } from './state.ts';
import { renderProse } from './text.ts';
import { viewer } from './viewer.ts';
import { words } from './words.ts';

const LONG_TEXT = 400;
const clock = new Intl.DateTimeFormat(viewer.locale, { timeStyle: 'short' });
const kilobytes = new Intl.NumberFormat(viewer.locale, { style: 'unit', unit: 'kilobyte' });

/** `repliers` has the author of each reply, for the line that opens the thread. */
export function renderMessage(message: Shown, repliers: string[]): HTMLElement {
  const { channel, ts, user = '', blocks, text, visibleTo } = message;
  const body = blocks
    ? renderBlocks(blocks, ({ action }) =>
        act({ type: 'press', message: { channel, ts }, choice: JSON.stringify(action) }),
      )
    : el('p', {}, renderProse({ type: 'mrkdwn', text }));
  return el(
    `article.message.${visibleTo ? 'ephemeral' : 'public'}`,
    { ariaLabel: nameOf(user) },
    visibleTo && el('div.only-you', {}, icon('eye'), words.onlyYou),
    avatar(user),
    el(
      'div.content',
      {},
      el(
        'header',
        {},
        el('b', {}, nameOf(user)),
        message.bot_id && el('span.badge', {}, words.app),
        el('a.time', visibleTo ? {} : { href: message.permalink }, clock.format(Number(ts) * 1000)),
      ),
      message.bot_id ? body : folded(body, text),
      ...(message.files ?? []).map(renderFile),
      ...(message.attachments ?? []).map(renderForwarded),
      repliers.length > 0 &&
        el(
          'button.replies',
          { onclick: () => go({ channel, thread: ts }) },
          ...[...new Set(repliers)].map(avatar),
          el('span.count', {}, words.replies(repliers.length)),
        ),
    ),
    !visibleTo && renderTools(message),
  );
}

function renderTools({ channel, ts, thread_ts }: Shown): HTMLElement {
  const ask = (type: 'shortcut' | 'forward'): void => {
    if (type === 'forward') go({ channel: DM });
    awaitAnswer();
    void act({ type, message: { channel, ts } });
  };
  return el(
    'div.tools',
    {},
    el('button.quiet', { onclick: () => ask('shortcut') }, icon('summarize'), words.summarize),
    iconButton('reply', words.reply, () => go({ channel, thread: thread_ts ?? ts })),
    iconButton('forward', words.forward, () => ask('forward')),
  );
}

function folded(body: HTMLElement, text: string): HTMLElement {
  if (text.length < LONG_TEXT) return body;
  const fold = el('div.folded', {}, body);
  const toggle = el('button.link', {}, words.showMore);
  toggle.onclick = (): void => {
    toggle.textContent = fold.classList.toggle('folded') ? words.showMore : words.showLess;
  };
  return el('div', {}, fold, toggle);
}

function renderFile({ name, size = 0 }: FileInfo): HTMLElement {
  const details = el('div', {}, el('b', {}, name), el('small', {}, kilobytes.format(Math.ceil(size / 1000))));
  return el('div.upload', {}, icon('file'), details);
}

function renderForwarded({ author_id = '', author_name, text = '', files = [] }: Attachment): HTMLElement {
  return el(
    'blockquote.forwarded',
    {},
    el('header', {}, avatar(author_id), el('b', {}, author_name)),
    folded(el('p', {}, renderProse({ type: 'mrkdwn', text })), text),
    ...files.map(renderFile),
  );
}
