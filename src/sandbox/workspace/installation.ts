import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';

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

const manifestSchema = z.object({
  oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }),
  settings: z.object({ event_subscriptions: z.object({ bot_events: z.array(z.string()) }) }),
});

async function readManifest(): Promise<z.infer<typeof manifestSchema>> {
  const { parse } = await import('yaml');
  return manifestSchema.parse(
    parse(await readFile(new URL('../../../manifest.yml', import.meta.url), 'utf8')),
  );
}

export async function install(scopes?: string[], events?: string[]): Promise<Installation> {
  const secret = (): string => randomBytes(16).toString('hex');
  return {
    botToken: `xoxb-${secret()}`,
    appToken: `xapp-${secret()}`,
    signingSecret: secret(),
    scopes: scopes ?? (await readManifest()).oauth_config.scopes.bot,
    events: events ?? (await readManifest()).settings.event_subscriptions.bot_events,
    neededScopes: new Set(),
  };
}

/** Whether the app has a scope, noting that it was needed. */
export function holds({ scopes, neededScopes }: Installation, scope: string): boolean {
  neededScopes.add(scope);
  return scopes.includes(scope);
}
