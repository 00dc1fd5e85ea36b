import { APP, channels, type User } from '../workspace/directory.ts';
import { type Child, el, fill } from './dom.ts';
import { avatar, directory, viewer, viewers } from './people.ts';
import { DM, go, onChange, state } from './state.ts';
import { words } from './words.ts';

export function createSidebar(): HTMLElement {
  const status = el('p.status', { role: 'status' });
  const unread = el('span.unread', { title: words.unread });
  const entry = (channel: string, ...label: Child[]): HTMLElement => {
    const button = el('button.entry', { onclick: () => go({ channel }) }, ...label);
    onChange(() => {
      button.ariaCurrent = String(state.place.channel === channel);
    });
    return button;
  };

  onChange(() => {
    const { reachable, snapshot, dmReadUntil } = state;
    const connected = reachable && snapshot.connected;
    status.classList.toggle('connected', connected);
    fill(status, connected ? words.connected : reachable ? words.disconnected : words.stopped);
    unread.hidden = !snapshot.messages.some(({ channel, ts }) => channel === DM && ts > dmReadUntil);
  });

  return el(
    'nav',
    {},
    el('header', {}, el('h1', {}, words.workspace), status),
    el('h2', {}, words.channels),
    ...[channels.general, channels.launch].map((id) =>
      entry(id, el('span.hash', { ariaHidden: 'true' }, '#'), directory.conversation(id)?.name),
    ),
    el('h2', {}, words.apps),
    entry(DM, avatar(APP.userId), APP.name, unread),
    el('h2.people', {}, words.viewAs),
    ...viewers.map(personLink),
    el('p.about', {}, words.about),
  );
}

function personLink(person: User): HTMLElement {
  const language = person.locale.slice(0, 2);
  return el(
    'a.entry.person',
    { href: `/?as=${person.name}`, title: person.name, ariaCurrent: String(person === viewer) },
    avatar(person.id),
    el('span.name', {}, person.name),
    el('small', {}, new Intl.DisplayNames(language, { type: 'language' }).of(language)),
  );
}
