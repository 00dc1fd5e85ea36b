import { APP } from '../workspace/directory.ts';
import { el } from './dom.ts';
import { directory } from './viewer.ts';

export function nameOf(userId: string): string {
  return directory.user(userId)?.name ?? userId;
}

export function avatar(userId: string): HTMLElement {
  if (userId === APP.userId) return el('img.avatar', { src: '/static/cod.svg', alt: '' });
  const name = nameOf(userId);
  return el(`span.avatar.${name.toLowerCase()}`, { ariaHidden: 'true' }, name.charAt(0));
}
