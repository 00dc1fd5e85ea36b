import type { Reply, Route } from '../server.ts';
import { APP, type Conversation } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import type { Team, Workspace } from '../workspace/workspace.ts';
import type { Method } from './args.ts';
import { refuse } from './refusal.ts';

const SIGN_IN: Reply = {
  status: 200,
  headers: { 'content-type': 'text/html; charset=utf-8' },
  body: '<!DOCTYPE html><html><head><title>Slack</title></head><body><h1>Sign in to your workspace</h1></body></html>',
};

const hasBot = ({ members }: Conversation): boolean => members.includes(APP.userId);

/** Where a file has been posted or forwarded, as far as the bot may know. */
function sharesOf(workspace: Workspace, id: string): Conversation[] {
  const sharing = workspace
    .all()
    .filter((message) =>
      [message, ...(message.attachments ?? [])].some(({ files }) => files?.some((file) => file.id === id)),
    );
  return workspace.directory.conversations
    .filter((conversation) => conversation.type === 'channel' || hasBot(conversation))
    .filter((conversation) => sharing.some(({ channel }) => channel === conversation.id));
}

/** A bot sees a file only if it is in a conversation where the file was shared. */
export const info: Method = (args, { files, workspace }) => {
  const file = files.get(String(args.file))?.info ?? refuse('file_not_found');
  if (file.mode === 'tombstone') refuse('file_deleted');
  const shares = sharesOf(workspace, file.id);
  if (!shares.some(hasBot)) refuse(shares.length > 0 ? 'not_visible' : 'file_not_found');
  const ids = (...types: Conversation['type'][]): string[] =>
    shares.flatMap(({ id, type }) => (types.includes(type) ? [id] : []));
  return { file: { ...file, channels: ids('channel'), groups: ids('group', 'mpim'), ims: ids('im') } };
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
