import type { Route } from '../http/server.ts';
import { holds } from '../workspace/installation.ts';
import type { Team } from '../workspace/team.ts';

const SIGN_IN =
  '<!DOCTYPE html><html><head><title>Slack</title></head><body><h1>Sign in to your workspace</h1></body></html>';

/** Without the token or the scope, Slack answers 200 with its sign-in page. */
export function downloads({ files, installation }: Team): Route {
  return ({ url, headers }) => {
    if (headers.authorization !== `Bearer ${installation.botToken}` || !holds(installation, 'files:read')) {
      return { status: 200, headers: { 'content-type': 'text/html; charset=utf-8' }, body: SIGN_IN };
    }
    const file = files.get(/^\/files-pri\/\w+-(\w+)\//.exec(url.pathname)?.[1]);
    return file
      ? { status: 200, headers: { 'content-type': file.info.mimetype }, body: file.bytes }
      : { status: 404 };
  };
}
