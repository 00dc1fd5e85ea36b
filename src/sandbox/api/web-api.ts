import { z } from 'zod';
import { homeView } from '../blocks/schema.ts';
import { type Incoming, json, type Reply, type Route } from '../server.ts';
import { APP, handleOf, TEAM, type User } from '../workspace/directory.ts';
import type { Team, Workspace } from '../workspace/workspace.ts';
import { type Args, flag, type Method, readArgs } from './args.ts';
import * as chat from './chat.ts';
import * as conversations from './conversations.ts';
import * as files from './files.ts';
import { type Gate, tooManyRequests } from './gate.ts';
import type { RateLimiter } from './rate-limits.ts';
import { parseOrRefuse, refuse, requireScope } from './refusal.ts';

const user = ({ directory }: Workspace, id: unknown): User =>
  directory.user(String(id)) ?? refuse('user_not_found');

const authTest: Method = (_, { origin }) => ({
  url: `${origin}/`,
  team: TEAM.name,
  team_id: TEAM.id,
  user: APP.name,
  user_id: APP.userId,
  bot_id: APP.botId,
  is_enterprise_install: false,
});

const openConnection: Method = (_, { origin, installation }) => ({
  url: `${origin.replace('http', 'ws')}/link?ticket=${installation.appToken}`,
});

function describeUser(workspace: Workspace, person: User, withLocale = false): Record<string, unknown> {
  const { id, name, team, locale, tz, botId, guest = false, admin = false } = person;
  const joined = workspace.directory.conversations.filter(
    ({ type, members }) => type !== 'im' && members.includes(id),
  );
  return {
    id,
    team_id: team,
    name: handleOf(name),
    real_name: name,
    profile: { real_name: name, display_name: name, team },
    tz,
    deleted: false,
    is_bot: botId !== undefined,
    is_admin: admin,
    is_restricted: guest,
    is_ultra_restricted: guest && joined.length <= 1,
    ...(team !== TEAM.id && { is_stranger: true }),
    ...(withLocale && { locale }),
  };
}

const usersInfo: Method = (args, { workspace }) => {
  const { include_locale } = parseOrRefuse(z.object({ include_locale: flag }), args);
  return { user: describeUser(workspace, user(workspace, args.user), include_locale) };
};

/** People from other organizations aren't listed. */
const usersList: Method = (args, { workspace }) => {
  const paging = z.object({ cursor: z.coerce.number().default(0), limit: z.coerce.number().default(100) });
  const { cursor, limit } = parseOrRefuse(paging, args);
  const all = workspace.directory.users.filter(({ team }) => team === TEAM.id);
  return {
    members: all.slice(cursor, cursor + limit).map((person) => describeUser(workspace, person)),
    response_metadata: { next_cursor: cursor + limit < all.length ? String(cursor + limit) : '' },
  };
};

const publishView: Method = (args, { workspace }) => {
  const { id } = user(workspace, args.user_id);
  const sent = parseOrRefuse(homeView, args.view);
  const view = { ...sent, id: `V${id.slice(1)}`, blocks: chat.withIds(sent.blocks) };
  workspace.publish(id, view);
  return { view };
};

interface Entry {
  run: Method;
  perMinute: number;
  scope?: string;
  token?: 'appToken';
}

const methods = new Map<string, Entry>([
  ['auth.test', { run: authTest, perMinute: 600 }],
  ['apps.connections.open', { run: openConnection, perMinute: 50, token: 'appToken' }],
  ['chat.postMessage', { run: chat.postMessage, perMinute: 300, scope: 'chat:write' }],
  ['chat.postEphemeral', { run: chat.postEphemeral, perMinute: 100, scope: 'chat:write' }],
  ['chat.update', { run: chat.update, perMinute: 50, scope: 'chat:write' }],
  ['chat.delete', { run: chat.remove, perMinute: 50, scope: 'chat:write' }],
  ['conversations.open', { run: conversations.open, perMinute: 50, scope: 'im:write' }],
  ['conversations.history', { run: conversations.history, perMinute: 50 }],
  ['conversations.replies', { run: conversations.replies, perMinute: 50 }],
  ['conversations.info', { run: conversations.info, perMinute: 50 }],
  ['conversations.members', { run: conversations.members, perMinute: 100 }],
  ['users.info', { run: usersInfo, perMinute: 100, scope: 'users:read' }],
  ['users.list', { run: usersList, perMinute: 20, scope: 'users:read' }],
  ['files.info', { run: files.info, perMinute: 100, scope: 'files:read' }],
  ['views.publish', { run: publishView, perMinute: 100 }],
]);

export function webApi(team: Team, gate: Gate, limiter?: RateLimiter): Route {
  const { installation } = team;

  function call(name: string, args: Args, { headers }: Incoming): Reply {
    const { run, perMinute, scope, token = 'botToken' } = methods.get(name) ?? refuse('unknown_method');
    const sent = headers.authorization?.replace(/^Bearer /, '') ?? args.token ?? refuse('not_authed');
    if (sent !== installation.botToken && sent !== installation.appToken) refuse('invalid_auth');
    if (sent !== installation[token]) refuse('not_allowed_token_type');
    if (scope) requireScope(installation, scope);
    const wait = limiter?.(name, perMinute, args);
    if (wait) return tooManyRequests(wait);
    const scopes = token === 'botToken' ? installation.scopes.join(',') : 'connections:write';
    return json({ ok: true, ...run(args, team) }, { 'x-oauth-scopes': scopes });
  }

  return (request) => {
    const name = request.url.pathname.slice('/api/'.length);
    const args = readArgs(request);
    return gate.pass(
      name,
      args,
      () => call(name, args, request),
      ({ message, details }) => json({ ok: false, error: message, ...details }),
    );
  };
}
