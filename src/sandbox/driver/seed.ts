import type { Message } from '../workspace/message.ts';
import { draftOf, type Extras, membershipLine } from './messages.ts';
import type { Stage } from './stage.ts';

/** A message from the past. */
export interface Seed extends Extras {
  /** Anyone's name. They are added to the workspace and the channel if need be. */
  by: string;
  /** Milliseconds since 1970. */
  at: number;
  /** As typed. */
  text?: string;
  /** Makes this the line that says that they joined. */
  joins?: boolean;
  replies?: Seed[];
}

/** Writes history without telling the app. Returns a message for each seed, in the order given. */
export function seed(stage: Stage, channel: string, seeds: Seed[], thread?: Message): Message[] {
  const { workspace } = stage;
  const { directory } = workspace;
  // People come first, since a message may mention someone who speaks later.
  for (const { by } of seeds.flatMap((each) => [each, ...(each.replies ?? [])]))
    directory.setMembership(channel, directory.ensurePerson(by).id, true);

  return seeds.map(({ by, at, text = '', joins, replies = [], ...extras }) => {
    const user = directory.ensurePerson(by);
    const draft = joins
      ? membershipLine(channel, user.id, true)
      : draftOf(stage, user, text, { ...extras, channel, thread });
    const message = workspace.backdate(draft, at);
    seed(stage, channel, replies, message);
    return message;
  });
}
