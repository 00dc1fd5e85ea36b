import { z } from 'zod';
import { homeView } from '../blocks/schema.ts';
import { APP, findUser, TEAM, type User } from '../workspace/directory.ts';
import { flag, type Method } from './args.ts';
import * as chat from './chat.ts';
import { withIds } from './content.ts';
import * as conversations from './conversations.ts';
import { parseOrRefuse, refuse } from './refusal.ts';

const user = (id: unknown): User => findUser(String(id)) ?? refuse('user_not_found');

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

const usersInfo: Method = (args) => {
  const { include_locale } = parseOrRefuse(z.object({ include_locale: flag }), args);
  const { id, name, team, locale, botId } = user(args.user);
  return {
    user: {
      id,
      team_id: team,
      name: name.toLowerCase(),
      real_name: name,
      profile: { real_name: name, display_name: name, team },
      is_bot: botId !== undefined,
      ...(team !== TEAM.id && { is_stranger: true }),
      ...(include_locale && { locale }),
    },
  };
};

const filesInfo: Method = (args, { files }) => ({
  file: (files.get(String(args.file)) ?? refuse('file_not_found')).info,
});

const publishView: Method = (args, { workspace }) => {
  const { id } = user(args.user_id);
  const sent = parseOrRefuse(homeView, args.view);
  const view = { ...sent, id: `V${id.slice(1)}`, blocks: withIds(sent.blocks) };
  workspace.publish(id, view);
  return { view };
};

interface Entry {
  run: Method;
  perMinute: number;
  scope?: string;
  token?: 'appToken';
}

export const methods = new Map<string, Entry>([
  ['auth.test', { run: authTest, perMinute: 600 }],
  ['apps.connections.open', { run: openConnection, perMinute: 50, token: 'appToken' }],
  ['chat.postMessage', { run: chat.postMessage, perMinute: 300, scope: 'chat:write' }],
  ['chat.postEphemeral', { run: chat.postEphemeral, perMinute: 100, scope: 'chat:write' }],
  ['chat.update', { run: chat.update, perMinute: 50, scope: 'chat:write' }],
  ['chat.delete', { run: chat.remove, perMinute: 50, scope: 'chat:write' }],
  ['conversations.open', { run: conversations.open, perMinute: 50, scope: 'im:write' }],
  ['conversations.history', { run: conversations.history, perMinute: 50 }],
  ['conversations.replies', { run: conversations.replies, perMinute: 50 }],
  ['users.info', { run: usersInfo, perMinute: 100, scope: 'users:read' }],
  ['files.info', { run: filesInfo, perMinute: 100, scope: 'files:read' }],
  ['views.publish', { run: publishView, perMinute: 100 }],
]);
