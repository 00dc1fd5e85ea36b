import type { FileInfo } from '../workspace/files.ts';
import { type Attachment, type Message, permalink } from '../workspace/message.ts';
import { renderBlocks, renderLink, renderProse } from './blocks.ts';
import { act } from './connection.ts';
import { el, icon, iconButton } from './dom.ts';
import type { Item } from './feed.ts';
import { avatar, directory, viewer } from './people.ts';
import { awaitAnswer, DM, go, repliesTo, state } from './state.ts';
import { dateAndTimeOf, timeOf } from './time.ts';
import { words } from './words.ts';

const LONG_TEXT = 400;
/** The app's default reaction. */
const FISH = 'fish';
const kilobytes = new Intl.NumberFormat(viewer.locale, { style: 'unit', unit: 'kilobyte' });

const renderMrkdwn = (text: string): HTMLElement => renderProse({ type: 'mrkdwn', text });

export function messageItem(message: Message, pane: 'channel' | 'thread'): Item {
  const replies = pane === 'channel' ? repliesTo(message).filter(({ visibleTo }) => !visibleTo) : [];
  return {
    key: message.ts,
    data: [message, replies.map(({ ts }) => ts)],
    own: [message.user, message.visibleTo].includes(viewer.id) || message.channel === DM,
    render: () => renderMessage(message, pane, replies),
  };
}

function renderMessage(message: Message, pane: 'channel' | 'thread', replies: Message[]): HTMLElement {
  const { channel, ts, thread_ts, user, blocks, text, visibleTo, subtype = 'plain' } = message;
  const name = directory.user(user)?.name ?? message.username ?? words.app;
  const time = pane === 'channel' ? timeOf(ts) : dateAndTimeOf(ts);
  const body = blocks
    ? renderBlocks(blocks, ({ action }) =>
        act({ type: 'press', message: { channel, ts }, choice: JSON.stringify(action) }),
      )
    : renderMrkdwn(text);
  return el(
    `article.message.${visibleTo ? 'ephemeral' : 'public'}.${subtype}`,
    { ariaLabel: name },
    visibleTo && el('div.only-you', {}, icon('eye'), words.onlyYou),
    avatar(user, name),
    el(
      'div.content',
      {},
      el(
        'header',
        {},
        el('b', {}, name),
        message.bot_id && el('span.badge', {}, words.app),
        el('span.time', {}, visibleTo ? time : renderLink(permalink(state.snapshot.origin, message), time)),
      ),
      pane === 'channel' &&
        thread_ts &&
        el('button.link', { onclick: () => go({ channel, thread: thread_ts }) }, words.repliedInThread),
      message.bot_id ? body : folded(body, text),
      ...(message.files ?? []).map(renderFile),
      ...(message.attachments ?? []).map(renderAttachment),
      renderReactions(message),
      replies.length > 0 && renderReplies(message, replies),
    ),
    !visibleTo && subtype !== 'tombstone' && renderTools(message),
  );
}

function renderReplies({ channel, ts }: Message, replies: Message[]): HTMLElement {
  const repliers = [...new Set(replies.map(({ user }) => user))].slice(0, 4);
  return el(
    'button.replies',
    { onclick: () => go({ channel, thread: ts }) },
    ...repliers.map((user) => avatar(user)),
    el('span.count', {}, words.replies(replies.length)),
    el('span.time', {}, words.lastReply(dateAndTimeOf(replies.at(-1)?.ts ?? ts))),
  );
}

function react({ channel, ts, thread_ts }: Message, name: string): void {
  awaitAnswer(thread_ts ?? ts);
  void act({ type: 'react', message: { channel, ts }, name });
}

function renderReactions(message: Message): HTMLElement | undefined {
  const pills = message.reactions?.map(({ name, users = [], count }) =>
    el(
      'button.reaction',
      {
        title: users.map((user) => directory.user(user)?.name).join(', '),
        ariaPressed: String(users.includes(viewer.id)),
        onclick: () => react(message, name),
      },
      name === FISH ? icon('fish') : `:${name}: `,
      String(count),
    ),
  );
  return pills && el('div.reactions', {}, ...pills);
}

function renderTools(message: Message): HTMLElement {
  const { channel, ts, thread_ts, user } = message;
  const ask = (type: 'shortcut' | 'forward'): void => {
    if (type === 'forward') go({ channel: DM });
    awaitAnswer(thread_ts ?? ts);
    void act({ type, message: { channel, ts } });
  };
  return el(
    'div.tools',
    {},
    el('button.quiet', { onclick: () => ask('shortcut') }, icon('summarize'), words.summarize),
    iconButton('fish', words.react, () => react(message, FISH)),
    iconButton('reply', words.reply, () => go({ channel, thread: thread_ts ?? ts })),
    iconButton('forward', words.forward, () => ask('forward')),
    user === viewer.id &&
      iconButton('trash', words.delete, () => act({ type: 'delete', message: { channel, ts } })),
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

function renderFile({ name = words.fileDeleted, size = 0 }: FileInfo): HTMLElement {
  const weight = size > 0 && el('small', {}, kilobytes.format(Math.ceil(size / 1000)));
  return el('div.upload', {}, icon('file'), el('div', {}, el('b', {}, name), weight));
}

function renderAttachment({
  author_id,
  author_name,
  title,
  text,
  fields = [],
  files = [],
}: Attachment): HTMLElement {
  return el(
    `blockquote.${author_id ? 'forwarded' : 'attachment'}`,
    {},
    author_name && el('header', {}, avatar(author_id, author_name), el('b', {}, author_name)),
    title && el('b', {}, title),
    text && folded(renderMrkdwn(text), text),
    ...fields.map(({ title, value }) => renderMrkdwn(`${title}: ${value}`)),
    ...files.map(renderFile),
  );
}
