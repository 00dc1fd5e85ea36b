import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Reply, Route } from '../server.ts';
import type { Team } from '../workspace/workspace.ts';
import { type Args, flag, readArgs } from './args.ts';
import { deleteAsBot, postAsBot, updateAsBot } from './chat.ts';
import type { Gate } from './gate.ts';
import { parseOrRefuse, refuse } from './refusal.ts';

const MAX_USES = 5;
const LIFETIME_MS = 30 * 60_000;

/** Who acted and where, with the `ts` of the message if they clicked in one. */
export interface Occasion {
  user: string;
  channel: string;
  clicked?: string;
}

export interface ResponseUrls {
  issue(occasion: Occasion): string;
  /** Shows what a command was acknowledged with, which spends none of the uses. */
  showAck(url: string, args: Args): void;
  route: Route;
}

interface Grant extends Occasion {
  expires: number;
  uses: number;
  /** After a command or a shortcut, the "original" is the last private reply. */
  lastPrivateReply?: string;
}

const responseSchema = z.object({
  response_type: z.enum(['ephemeral', 'in_channel']).default('ephemeral'),
  replace_original: flag.unwrap().optional(),
  delete_original: flag,
});

export function createResponseUrls({ workspace, origin }: Team, gate: Gate): ResponseUrls {
  const grants = new Map<string, Grant>();
  const grantFor = (url: string): Grant => grants.get(url) ?? refuse('invalid_token');

  function respond(grant: Grant, args: Args): void {
    const { user, channel, clicked } = grant;
    const { response_type, delete_original, replace_original } = parseOrRefuse(responseSchema, args);
    const original = workspace.find(channel, clicked ?? grant.lastPrivateReply, user);
    const replaces = replace_original ?? clicked !== undefined;
    if (clicked && !original && (replaces || delete_original)) refuse('message_not_found');
    if (delete_original) {
      if (original) deleteAsBot(workspace, original);
      if (!args.text && !args.blocks) return;
    } else if (replaces && original) {
      updateAsBot(workspace, original, args);
      return;
    }
    // Slack documents `thread_ts` only for `in_channel` replies, so a private one lands outside the thread.
    const posted =
      response_type === 'ephemeral'
        ? postAsBot(workspace, channel, { ...args, thread_ts: undefined }, user)
        : postAsBot(workspace, channel, args);
    if (posted?.visibleTo) grant.lastPrivateReply = posted.ts;
  }

  function use(url: string, args: Args): Reply {
    const grant = grantFor(url);
    if (workspace.now() > grant.expires) refuse('expired_url');
    if (++grant.uses > MAX_USES) refuse('used_url');
    respond(grant, args);
    return { status: 200, body: 'ok' };
  }

  return {
    issue(occasion) {
      const url = `${origin}/respond/${randomUUID()}`;
      grants.set(url, { ...occasion, uses: 0, expires: workspace.now() + LIFETIME_MS });
      return url;
    },
    showAck(url, args) {
      gate.record(
        'ack',
        () => respond(grantFor(url), args),
        () => undefined,
      );
    },
    route(request) {
      const args = readArgs(request);
      return gate.pass(
        'response_url',
        args,
        () => use(request.url.href, args),
        ({ message }) => ({ status: /_(url|token|not_found)$/.test(message) ? 404 : 400, body: message }),
      );
    },
  };
}
