import { type Incoming, json, type Reply, type Route } from '../http/server.ts';
import type { Team } from '../workspace/workspace.ts';
import { type Args, readArgs } from './args.ts';
import { type Gate, tooManyRequests } from './gate.ts';
import { methods } from './methods.ts';
import type { RateLimiter } from './rate-limits.ts';
import { refuse, requireScope } from './refusal.ts';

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
