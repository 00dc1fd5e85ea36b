import { parse } from 'yaml';
import { readPackageFile } from './package.ts';

const manifest = parse(readPackageFile('manifest.yml'));

export const requiredScopes: string[] = manifest.oauth_config.scopes.bot;

export const subscribedEvents: string[] = manifest.settings.event_subscriptions.bot_events;

/** Opens Slack's “Create an app” dialog with the manifest filled in. */
export const createAppLink = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifest))}`;
