import { act, watch } from './connection.ts';
import { createConversation } from './conversation.ts';
import { viewer } from './people.ts';
import { createSidebar } from './sidebar.ts';
import { receive, state } from './state.ts';
import { createThread } from './thread.ts';

document.documentElement.lang = viewer.locale;
document.body.append(createSidebar(), createConversation(), createThread());
document.querySelector('textarea')?.focus();
if (state.place.home) void act({ type: 'home' });
await watch(receive);
