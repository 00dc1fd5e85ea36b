import type { Leaf } from '../blocks/schema.ts';
import { findConversation, findUser } from './directory.ts';

/** What a person reads for a leaf: names in place of ids, and a link's label. */
export function leafText(leaf: Leaf): string {
  switch (leaf.type) {
    case 'text':
      return leaf.text;
    case 'link':
      return leaf.text ?? leaf.url;
    case 'user':
      return `@${findUser(leaf.user_id)?.name ?? leaf.user_id}`;
    case 'channel':
      return `#${findConversation(leaf.channel_id)?.name ?? leaf.channel_id}`;
    case 'broadcast':
      return `@${leaf.range}`;
    case 'emoji':
      return `:${leaf.name}:`;
  }
}
