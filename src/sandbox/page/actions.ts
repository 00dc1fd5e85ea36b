import { z } from 'zod';
import { choicesIn } from '../blocks/controls.ts';
import type { Delivery } from '../delivery/courier.ts';
import { createActor } from '../driver/actor.ts';
import { press } from '../driver/interactions.ts';
import { NotPossible, type Stage } from '../driver/stage.ts';
import { APP, type User } from '../workspace/directory.ts';
import type { Message } from '../workspace/message.ts';

const reference = z.object({ channel: z.string(), ts: z.string() });
const upload = z.object({
  name: z.string().min(1),
  mimetype: z.string().regex(/^[\w.+/-]*$/),
  base64: z.string(),
});
const send = z.object({
  type: z.literal('send'),
  channel: z.string(),
  thread: z.string().optional(),
  text: z.string(),
  files: z.array(upload),
});

export const actionSchema = z.discriminatedUnion('type', [
  send,
  z.object({ type: z.enum(['shortcut', 'forward', 'delete']), message: reference }),
  z.object({ type: z.literal('react'), message: reference, name: z.string().regex(/^[\w+-]{1,100}$/) }),
  /** Without a message, it is in the Home tab. `choice` is the action that the page drew. */
  z.object({ type: z.literal('press'), message: reference.optional(), choice: z.string() }),
  z.object({ type: z.literal('home') }),
]);
export type Action = z.infer<typeof actionSchema>;

/** Why an action came to nothing, for the page to put into words. */
export type Problem = 'unknownCommand' | 'commandInThread' | 'commandWithFile' | 'unanswered' | 'outdated';

export async function perform(stage: Stage, user: User, action: Action): Promise<Problem | undefined> {
  try {
    const outcome = await act(stage, user, action);
    if (typeof outcome === 'string') return outcome;
    return outcome.every(({ acknowledged }) => acknowledged) ? undefined : 'unanswered';
  } catch (error) {
    if (error instanceof NotPossible) return 'outdated';
    throw error;
  }
}

async function act(stage: Stage, user: User, action: Action): Promise<Problem | Delivery[]> {
  const actor = createActor(stage, user);
  switch (action.type) {
    case 'send':
      return submit(stage, user, action);
    case 'home':
      return [await actor.openHome()];
    case 'shortcut':
      return [await actor.shortcut(find(stage, user, action.message))];
    case 'forward':
      return (await actor.dm('', { forward: find(stage, user, action.message) })).deliveries;
    case 'delete':
      return actor.delete(find(stage, user, action.message));
    case 'react':
      return actor.react(find(stage, user, action.message), action.name);
    case 'press': {
      const surface = action.message ? find(stage, user, action.message) : actor.home();
      const choice = choicesIn(surface?.blocks).find((each) => JSON.stringify(each.action) === action.choice);
      return surface && choice ? [await press(stage, user, surface, choice.action)] : 'outdated';
    }
  }
}

async function submit(stage: Stage, user: User, sent: z.infer<typeof send>): Promise<Problem | Delivery[]> {
  const { channel, text } = sent;
  const actor = createActor(stage, user);
  const command = /^\/[\w-]+(?=\s|$)/.exec(text)?.[0];
  if (command) {
    if (command.toLowerCase() !== APP.command) return 'unknownCommand';
    if (sent.thread) return 'commandInThread';
    if (sent.files.length > 0) return 'commandWithFile';
    return [await actor.command(text.slice(command.length).trim(), { channel })];
  }
  const thread = sent.thread ? find(stage, user, { channel, ts: sent.thread }) : undefined;
  const files = sent.files.map(({ base64, ...file }) => ({
    ...file,
    content: Buffer.from(base64, 'base64'),
  }));
  await actor.post(text, { channel, thread, files });
  // The message stands whether or not the app has heard yet: its events are retried.
  return [];
}

function find({ workspace }: Stage, user: User, { channel, ts }: z.infer<typeof reference>): Message {
  const message = workspace.find(channel, ts, user.id);
  if (message) return message;
  throw new NotPossible('That message is gone.');
}
