import type { Reply, Route } from '../server.ts';
import { APP, type Conversation, TEAM } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import type { Message } from '../workspace/message.ts';
import type { Team, Workspace } from '../workspace/workspace.ts';
import type { Method } from './args.ts';
import { refuse } from './refusal.ts';

const SIGN_IN: Reply = {
  status: 200,
  headers: { 'content-type': 'text/html; charset=utf-8' },
  body: '<!DOCTYPE html><html><head><title>Slack</title></head><body><h1>Sign in to your workspace</h1></body></html>',
};

interface Share {
  conversation: Conversation;
  messages: Message[];
}

const hasBot = ({ conversation }: Share): boolean => conversation.members.includes(APP.userId);
const isPublic = ({ conversation }: Share): boolean => conversation.type === 'channel';

/** Where a file has been posted or forwarded, as far as the bot may know. */
function sharesOf(workspace: Workspace, id: string): Share[] {
  const sharing = workspace
    .all()
    .filter((message) =>
      [message, ...(message.attachments ?? [])].some(({ files }) => files?.some((file) => file.id === id)),
    );
  return workspace.directory.conversations
    .map((conversation) => ({
      conversation,
      messages: sharing.filter(({ channel }) => channel === conversation.id),
    }))
    .filter((share) => share.messages.length > 0 && (isPublic(share) || hasBot(share)));
}

function describeShares(shares: Share[]): Record<string, unknown> | undefined {
  const entries = shares.map(({ conversation, messages }) => [
    conversation.id,
    messages.map(({ ts, thread_ts, user }) => ({
      ts,
      thread_ts,
      channel_name: conversation.name,
      team_id: TEAM.id,
      share_user_id: user,
    })),
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A bot sees a file only if it is in a conversation where the file was shared. */
export const info: Method = (args, { files, workspace }) => {
  const file = files.get(String(args.file))?.info ?? refuse('file_not_found');
  if (file.mode === 'tombstone') refuse('file_deleted');
  const shares = sharesOf(workspace, file.id);
  if (!shares.some(hasBot)) refuse(shares.length > 0 ? 'not_visible' : 'file_not_found');
  const ids = (...types: Conversation['type'][]): string[] =>
    shares.flatMap(({ conversation: { id, type } }) => (types.includes(type) ? [id] : []));
  return {
    file: {
      ...file,
      is_public: shares.some(isPublic),
      channels: ids('channel'),
      groups: ids('group', 'mpim'),
      ims: ids('im'),
      shares: {
        public: describeShares(shares.filter(isPublic)),
        private: describeShares(shares.filter((share) => !isPublic(share))),
      },
    },
  };
};

/** Without the token, the scope or the right to see the file, Slack answers 200 with its sign-in page. */
export function downloads({ files, installation, workspace }: Team): Route {
  return ({ url, headers }) => {
    if (headers.authorization !== `Bearer ${installation.botToken}` || !holds(installation, 'files:read'))
      return SIGN_IN;
    const [, folder, id] = /^\/files-(pri|tmb)\/\w+-(\w+)/.exec(url.pathname) ?? [];
    const file = files.get(id);
    if (!file?.download || file.info.mode === 'tombstone') return { status: 404 };
    if (!sharesOf(workspace, file.info.id).some(hasBot)) return SIGN_IN;
    if (folder === 'pri')
      return {
        status: 200,
        headers: { 'content-type': file.download.contentType },
        body: file.download.body,
      };
    return file.info.vtt
      ? { status: 200, headers: { 'content-type': 'text/vtt' }, body: file.transcript?.vtt }
      : { status: 404 };
  };
}
