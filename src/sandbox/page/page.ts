import { z } from 'zod';
import { readArgs } from '../api/args.ts';
import type { Stage } from '../driver/stage.ts';
import type { WaitFor } from '../driver/waiting.ts';
import { json, type Route } from '../server.ts';
import type { User } from '../workspace/directory.ts';
import type { HomeView, Message } from '../workspace/message.ts';
import { actionSchema, perform } from './actions.ts';
import { asset } from './assets.ts';

/** All that one person's page shows. */
export interface Snapshot {
  /** The `ts` of the latest change. */
  version: string;
  connected: boolean;
  origin: string;
  users: User[];
  /** From every conversation that they are in, replies and ephemeral messages included, oldest first. */
  messages: Message[];
  home?: HomeView;
}

export interface Liveness {
  waitFor: WaitFor;
  /** Changes whenever the page has something new to show. */
  version(): string;
  connected(): boolean;
}

/** The browser's side of the sandbox: its files, a long poll for what to show, and what the person does. */
export function page(stage: Stage, { waitFor, version, connected }: Liveness): Route {
  const { workspace, origin } = stage;
  const { directory } = workspace;
  return async (request) => {
    const { pathname, searchParams } = request.url;
    if (pathname !== '/snapshot' && pathname !== '/action') return asset(pathname);
    const user = directory.user(searchParams.get('user') ?? '');
    if (!user || user.botId) return { status: 400, body: 'There is no such person.' };

    if (pathname === '/snapshot') {
      // A wait that times out answers with the same snapshot, and the page asks again.
      await waitFor(() => version() !== searchParams.get('after')).catch(() => undefined);
      const sees = ({ channel, visibleTo = user.id }: Message): boolean =>
        visibleTo === user.id && directory.conversation(channel)?.members.includes(user.id) === true;
      return json({
        version: version(),
        connected: connected(),
        origin,
        users: directory.users,
        messages: workspace.all().filter(sees),
        home: workspace.home(user.id),
      } satisfies Snapshot);
    }

    if (request.method !== 'POST') return { status: 405, headers: { allow: 'POST' } };
    const { data, error } = actionSchema.safeParse(readArgs(request));
    return error
      ? { status: 400, body: z.prettifyError(error) }
      : json({ problem: await perform(stage, user, data) });
  };
}
