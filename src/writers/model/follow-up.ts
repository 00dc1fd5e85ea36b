import type { Draft } from '../../density/chain.ts';
import type { Message } from '../../model/completion.ts';
import type { Job } from './job.ts';
import { chainMessages } from './prompt.ts';

/** The first call's messages, some steps as if they had been its reply, and a further request. */
export function followUp({ text, target }: Job, steps: Draft[], request: string[]): Message[] {
  return [
    ...chainMessages(text, target),
    { role: 'assistant', content: JSON.stringify({ steps }) },
    { role: 'user', content: request.join('\n') },
  ];
}
