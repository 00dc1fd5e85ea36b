import { watch } from './connection.ts';
import { createConversation } from './conversation.ts';
import { createSidebar } from './sidebar.ts';
import { receive } from './state.ts';
import { createThread } from './thread.ts';
import { viewer } from './viewer.ts';

document.documentElement.lang = viewer.locale;
document.body.append(createSidebar(), createConversation(), createThread());
document.querySelector('textarea')?.focus();
await watch(receive);
