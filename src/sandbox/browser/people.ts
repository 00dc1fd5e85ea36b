import { APP, Directory, people, type User } from '../workspace/directory.ts';
import { el } from './dom.ts';

/** Each snapshot brings its people up to date. */
export const directory = new Directory();

export const viewers = [people.maya, people.yuki];

/** Who is at the keyboard. Switching person loads the page again. */
export const viewer: User =
  viewers.find(({ name }) => name === new URLSearchParams(location.search).get('as')) ?? people.maya;

const AVATAR_HUES = [12, 150, 262, 332, 200, 38, 95];

export function avatar(userId: string | undefined, name = directory.user(userId)?.name ?? '?'): HTMLElement {
  if (userId === APP.userId) return el('img.avatar', { src: '/static/cod.svg', alt: '' });
  const element = el('span.avatar', { ariaHidden: 'true' }, [...name][0]);
  const hue = AVATAR_HUES[directory.users.findIndex(({ id }) => id === userId) % AVATAR_HUES.length];
  if (hue !== undefined) element.style.background = `hsl(${hue} 48% 44%)`;
  return element;
}
