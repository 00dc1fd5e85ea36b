import { expect, onTestFinished } from 'vitest';
import { parseConfig, slackSettings } from '../../src/config.ts';
import { createLog } from '../../src/ops/log.ts';
import { APP, channels, plainText, startSandbox } from '../../src/sandbox/sandbox.ts';
import { startService } from '../../src/service.ts';
import { openDatabase } from '../../src/store/database.ts';
import { isFinishedCard } from '../support/cards.ts';
import { scratchDatabase } from '../support/database.ts';
import { FERRY_STEPS, ferry } from '../support/ferry.ts';
import { chainReply, startModelServer } from '../support/model-server.ts';
import { htmlOf, startSite } from '../support/site.ts';

export const GOOD = chainReply(FERRY_STEPS);
export const summaryOf = (step) => FERRY_STEPS[step - 1].summary;

const MALFORMED = /^(invalid_|msg_|block_mismatch|no_text|used_url)/;

/** The app in this process, between a stand-in Slack, a fake model (none if `script` is null) and a web site. */
export async function openWorkspace({
  script = [GOOD],
  settings = {},
  sandbox = {},
  http = false,
  start = true,
} = {}) {
  const slack = await startSandbox({ rateLimits: false, ...sandbox });
  const model = await startModelServer(script ?? []);
  const site = await startSite({ '/ferry': htmlOf(ferry()) });
  const database = await scratchDatabase();
  const environment = {
    ...slack.settings,
    ...(http && { SLACK_APP_TOKEN: '', SLACK_SIGNING_SECRET: slack.signingSecret, COD_BIND: '127.0.0.1' }),
    ...database.settings,
    ...(script && { OPENAI_BASE_URL: model.url, COD_CONTEXT_TOKENS: '100000' }),
    COD_ALLOW_HOSTS: site.host,
    PORT: '0',
    ...settings,
  };
  const logs = [];
  let service;

  async function stop(graceMs = 0) {
    await service?.stop(graceMs);
    service = undefined;
  }

  async function restart(graceMs = 5000, changes = {}, meanwhile = async () => {}) {
    await stop(graceMs);
    await meanwhile();
    const config = parseConfig({ ...environment, ...changes });
    service = await startService(
      config,
      slackSettings(config),
      createLog('debug', { write: (line) => logs.push(line) }),
    );
    if (http) slack.deliverTo(`http://127.0.0.1:${service.port}/slack/events`);
    else await slack.waitFor(() => slack.connections() === 1);
  }
  if (start) await restart();
  const db = await openDatabase(parseConfig(environment));

  onTestFinished(async () => {
    await stop();
    await Promise.all([db.destroy(), slack.close(), model.close(), site.close()]);
    await database.drop();
    expect(slack.refusals.filter(({ error }) => MALFORMED.test(error))).toEqual([]);
  });

  const rows = () => db.selectFrom('requests').selectAll().orderBy('id').execute();
  /** Everything that the bot has posted in a conversation, threads included. */
  const posts = (channel = channels.general) =>
    slack
      .messages(channel)
      .flatMap((root) => [root, ...slack.replies(root)])
      .filter(({ user }) => user === APP.userId);
  const cards = (channel) => posts(channel).filter(isFinishedCard);

  return {
    slack,
    model,
    site,
    db,
    environment,
    logs,
    restart,
    stop,
    rows,
    summaries: () => db.selectFrom('summaries').selectAll().orderBy('job_id').execute(),
    posts,
    cards,
    maya: slack.as('maya'),
    theo: slack.as('theo'),
    yuki: slack.as('yuki'),
    get: (path) => fetch(`http://127.0.0.1:${service.port}${path}`),
    /** Waits for a conversation's `count`th finished card. */
    card: (channel, count = 1) => slack.waitFor(() => cards(channel)[count - 1], 40_000),
    /** Waits for a post of the bot's that says something. */
    post: (words, channel) =>
      slack.waitFor(() => posts(channel).find((message) => plainText(message).includes(words))),
    /** Waits for a private message that says something. */
    ephemeral: (person, words) =>
      slack.waitFor(() => person.ephemerals().find((message) => plainText(message).includes(words))),
    /** Waits for a message to say something. */
    showing: (message, words) =>
      slack.waitFor(() => plainText(slack.current(message)).includes(words) && slack.current(message)),
    /** Waits until no request is unfinished, after which nothing more will be posted. */
    idle: () =>
      expect
        .poll(async () => (await rows()).filter(({ status }) => status === 'pending'), { timeout: 40_000 })
        .toEqual([]),
  };
}

/** A fault hook that strikes only the first call that it matches. */
export function once(method, fault, matches = () => true) {
  let struck = false;
  return (called, args) => {
    if (struck || called !== method || !matches(args)) return undefined;
    struck = true;
    return fault;
  };
}
