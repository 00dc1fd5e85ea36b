import { randomBytes } from 'node:crypto';
import { requiredScopes, subscribedEvents } from '../../manifest.ts';

/** The app as this workspace installed it. */
export interface Installation {
  botToken: string;
  appToken: string;
  signingSecret: string;
  scopes: string[];
  events: string[];
  /** The scopes without which something that happened would not have. */
  neededScopes: Set<string>;
}

export function install(scopes = requiredScopes, events = subscribedEvents): Installation {
  const secret = (): string => randomBytes(16).toString('hex');
  return {
    botToken: `xoxb-${secret()}`,
    appToken: `xapp-${secret()}`,
    signingSecret: secret(),
    scopes,
    events,
    neededScopes: new Set(),
  };
}

/** Whether the app has a scope, noting that it was needed. */
export function holds({ scopes, neededScopes }: Installation, scope: string): boolean {
  neededScopes.add(scope);
  return scopes.includes(scope);
}
