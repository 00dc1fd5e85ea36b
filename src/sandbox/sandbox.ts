import { downloads } from './api/files.ts';
import { type FaultHook, Gate, type Refused } from './api/gate.ts';
import { createRateLimiter } from './api/rate-limits.ts';
import { createResponseUrls } from './api/response-urls.ts';
import { webApi } from './api/web-api.ts';
import { Courier, type Patience } from './delivery/courier.ts';
import { signedHttp } from './delivery/signed-http.ts';
import { createSockets } from './delivery/sockets.ts';
import { createDriver, type Driver } from './driver/driver.ts';
import { createWaiting, type WaitFor } from './driver/waiting.ts';
import { showExample } from './page/example.ts';
import { page } from './page/page.ts';
import { listen, type Route } from './server.ts';
import { Files } from './workspace/files.ts';
import { install } from './workspace/installation.ts';
import { Workspace } from './workspace/workspace.ts';

export type { Fault, FaultHook } from './api/gate.ts';
export type { Delivery } from './delivery/courier.ts';
export type { Actor } from './driver/actor.ts';
export type { Seed } from './driver/seed.ts';
export { exampleWeek } from './page/example.ts';
export { APP, channels, TEAM } from './workspace/directory.ts';
export type { Message } from './workspace/message.ts';
export { labels, plainText } from './workspace/plain-text.ts';

export interface SandboxOptions extends Patience {
  /** Any free one by default. */
  port?: number;
  /** The manifest's bot scopes by default. */
  scopes?: string[];
  /** The manifest's bot events by default. */
  events?: string[];
  /** On by default. */
  rateLimits?: boolean;
  /** The workspace's clock, for timestamps, rate limits and the life of a `response_url`. */
  now?: () => number;
}

export interface Sandbox extends Driver {
  url: string;
  /** What the app needs to connect in Socket Mode. */
  settings: { SLACK_BOT_TOKEN: string; SLACK_APP_TOKEN: string; SLACK_API_URL: string };
  signingSecret: string;
  /** From now on, delivers by signed HTTP to this request URL instead of over sockets. */
  deliverTo(requestUrl: string): void;
  /** How many sockets are open. `waitFor` notices when this changes. */
  connections(): number;
  waitFor: WaitFor;
  /** Replaces the fault hook, or removes it. */
  injectFaults(hook?: FaultHook): void;
  /** The calls refused so far, rate limits and injected faults aside. */
  refusals: readonly Refused[];
  neededScopes(): string[];
  /** Fills #general and #launch for a newcomer and asks the app, which must be connected, for a summary. */
  showExample(): Promise<void>;
  close(): Promise<void>;
}

/** Starts a stand-in Slack workspace on loopback, which an unmodified Bolt app can connect to. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { port = 0, rateLimits = true, now = Date.now } = options;
  const installation = install(options.scopes, options.events);
  const server = await listen(port);
  const { origin } = server;
  const workspace = new Workspace(now);
  const team = { origin, workspace, installation, files: new Files(origin) };

  const gate = new Gate();
  const { waitFor, wake } = createWaiting(workspace, gate.refusals);
  let version = workspace.nextTs();
  const changed = (): void => {
    version = workspace.nextTs();
    wake();
  };
  const sockets = createSockets(installation.appToken, changed);
  const courier = new Courier(sockets.send, options);
  const responseUrls = createResponseUrls(team, gate);
  const stage = { ...team, courier, responseUrls, changed };
  const driver = createDriver(stage);
  workspace.onChange(changed);

  const routes = new Map<string | undefined, Route>([
    ['api', webApi(team, gate, rateLimits ? createRateLimiter(now) : undefined)],
    ['respond', responseUrls.route],
    ['files-pri', downloads(team)],
    ['files-tmb', downloads(team)],
  ]);
  const browser = page(stage, { waitFor, version: () => version, connected: () => sockets.count() > 0 });
  server.serve(
    (request) => (routes.get(request.url.pathname.split('/')[1]) ?? browser)(request),
    sockets.upgrade,
  );

  return {
    ...driver,
    url: origin,
    settings: {
      SLACK_BOT_TOKEN: installation.botToken,
      SLACK_APP_TOKEN: installation.appToken,
      SLACK_API_URL: `${origin}/api/`,
    },
    signingSecret: installation.signingSecret,
    deliverTo(requestUrl) {
      courier.transport = signedHttp(requestUrl, installation.signingSecret);
    },
    connections: sockets.count,
    waitFor,
    injectFaults(hook) {
      gate.hook = hook;
    },
    refusals: gate.refusals,
    neededScopes: () => [...installation.neededScopes].sort(),
    showExample: () => showExample(driver, now()),
    async close() {
      courier.close();
      sockets.close();
      await server.close();
    },
  };
}
