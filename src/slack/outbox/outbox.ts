import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, WebClient } from '@slack/web-api';
import type { Posted } from '../../store/job.ts';
import type { View } from '../views/blocks.ts';
import { createEditBudget } from './edit-budget.ts';
import { Refused, Unsure } from './errors.ts';
import { createLane, type Lane } from './lane.ts';
import { postResponse, type Response } from './response-url.ts';
import { createPace } from './spare.ts';

export interface SendOptions {
  /** Stops the waiting and the retries. */
  signal?: AbortSignal;
  /** For a call that must not be repeated when its outcome is unknown. */
  once?: boolean;
  /** If false, a rate limit throws `Limited` and is not waited out. */
  patient?: boolean;
}

/** Gives a message as it should be now, or nothing if it is to be left alone. */
export type Render = () => Promise<View | undefined>;

/** Everything sent to Slack goes through here. Calls throw `Refused` or, after their retries, `Unsure`. */
export interface Outbox {
  call<M extends Method>(method: M, args: Arguments<M>, options?: SendOptions): Promise<Result<M>>;
  /** Whether a call that can wait could be made now without using up room that others may need. */
  hasSpare(method: Method): boolean;
  respond(url: string, response: Response, signal?: AbortSignal): Promise<void>;
  /** These two render before every try, so that an edit which had to wait never sends an old state. */
  replace(url: string, render: Render): Promise<void>;
  edit(posted: Posted, render: Render, signal: AbortSignal): Promise<void>;
  /** An edit that is tried once, and only if no result could be delayed by it. */
  editProgress(posted: Posted, view: View): Promise<void>;
  /** Whether a card can be posted unfinished now, and edited later, without delaying any result. */
  hasRoomForProgress(): boolean;
  /** Sets aside the edits that will finish an unfinished card. Returns the function that frees them. */
  reserveEdits(): () => void;
}

const bind = ({ auth, chat, conversations, files, users, views }: WebClient) => ({
  'auth.test': auth.test,
  'chat.delete': chat.delete,
  'chat.postEphemeral': chat.postEphemeral,
  'chat.postMessage': chat.postMessage,
  'conversations.history': conversations.history,
  'conversations.info': conversations.info,
  'conversations.members': conversations.members,
  'conversations.open': conversations.open,
  'conversations.replies': conversations.replies,
  'files.info': files.info,
  'users.info': users.info,
  'users.list': users.list,
  'views.publish': views.publish,
});

type Methods = ReturnType<typeof bind>;
type Method = keyof Methods;
type Arguments<M extends Method> = Parameters<Methods[M]>[0];
type Result<M extends Method> = Awaited<ReturnType<Methods[M]>>;

const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [200, 500, 1000, 2000, 4000];

/** Keeps Slack from linking, pinging or unfurling anything in a message's fallback text. */
export const INERT = {
  parse: 'none',
  link_names: false,
  mrkdwn: false,
  unfurl_links: false,
  unfurl_media: false,
} as const;

/** Left to itself the client retries posts, which doubles them, and one 429 stalls all of its methods. */
export function createWebClient(token: string, slackApiUrl: string | undefined, logger: Logger): WebClient {
  const retryConfig = { retries: 0 };
  return new WebClient(token, {
    slackApiUrl,
    logger,
    retryConfig,
    rejectRateLimitedCalls: true,
    timeout: TIMEOUT_MS,
  });
}

/** `onActivity` hears of each answer to a call that a job was waiting for. */
export function createOutbox(
  client: WebClient,
  denyChannels: string[] = [],
  onActivity?: () => void,
): Outbox {
  const methods = bind(client);
  const lanes = new Map<Method, Lane>();
  const edits = createLane();
  const budget = createEditBudget();
  const pace = createPace();

  async function send<T>(
    lane: Lane,
    call: () => Promise<T>,
    { signal, once, patient }: SendOptions,
  ): Promise<T> {
    for (const delay of once ? [] : RETRY_DELAYS_MS) {
      try {
        return await lane.send(call, { signal, patient });
      } catch (error) {
        if (!(error instanceof Unsure)) throw error;
        await sleep(delay, undefined, { signal });
      }
    }
    return lane.send(call, { signal, patient });
  }

  const rendered = (render: Render, call: (view: View) => Promise<unknown>) => async (): Promise<void> => {
    const view = await render();
    if (view) await call(view);
  };

  const post = (url: string, response: Response): Promise<void> =>
    postResponse(url, 'text' in response ? { ...INERT, ...response } : response, TIMEOUT_MS);

  function update(posted: Posted, view: View): Promise<unknown> {
    budget.spend();
    // `parse` goes back to Slack's default on every update unless it is sent again.
    return client.chat.update({ ...posted, ...view, parse: INERT.parse });
  }

  const hasRoomForProgress = (): boolean => !edits.limited && budget.hasSpare();

  return {
    async call(method, args, options = {}) {
      // Every way of reading a channel comes through here.
      if (method.startsWith('conversations.') && denyChannels.includes(Object(args).channel))
        throw new Refused('channel_denied');
      const lane = lanes.get(method) ?? createLane();
      lanes.set(method, lane);
      pace.note(method);
      const call = methods[method] as (args: unknown) => Promise<never>;
      const result = await send(lane, () => call(args), options);
      if (options.signal) onActivity?.();
      return result;
    },
    hasSpare: (method) => !lanes.get(method)?.limited && pace.hasSpare(method),
    respond: (url, response, signal) => send(createLane(), () => post(url, response), { signal }),
    replace: (url, render) =>
      send(
        createLane(),
        rendered(render, (view) => post(url, { ...view, replace_original: true })),
        {},
      ),
    edit: (posted, render, signal) =>
      send(
        edits,
        rendered(render, (view) => update(posted, view)),
        { signal },
      ),
    async editProgress(posted, view) {
      if (hasRoomForProgress())
        await edits.send(() => update(posted, view), { patient: false }).catch(() => {});
    },
    hasRoomForProgress,
    reserveEdits: budget.reserve,
  };
}
