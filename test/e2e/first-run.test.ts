// What a bot token alone can show of the checklist in docs/setup.md. `npm run test:slack` runs it on a real
// workspace; everywhere else it runs on the stand-in.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadEnvironment, parseConfig, slackSettings } from '../../src/config.ts';
import { requiredScopes } from '../../src/manifest.ts';
import { createLog } from '../../src/ops/log.ts';
import { proxySettings, useProxy } from '../../src/proxy.ts';
import { channels, startSandbox } from '../../src/sandbox/sandbox.ts';
import { startService } from '../../src/service.ts';
import { renderJob } from '../../src/slack/delivery/card.ts';
import { postEphemeral } from '../../src/slack/delivery/ephemeral.ts';
import { deleteMessages } from '../../src/slack/delivery/posts.ts';
import { identify } from '../../src/slack/identity.ts';
import { slackLogger } from '../../src/slack/logger.ts';
import { createOutbox, createWebClient } from '../../src/slack/outbox/outbox.ts';
import { openDatabase } from '../../src/store/database.ts';
import { createStore } from '../../src/store/store.ts';
import { scratchDatabase } from '../support/database.ts';
import { ferry } from '../support/ferry.ts';

const NEEDED = ['SLACK_BOT_TOKEN', 'SLACK_APP_TOKEN', 'TEST_USER', 'TEST_CHANNEL', 'TEST_UNJOINED_CHANNEL'];

const { signal } = new AbortController();
const cleanUps = [];
let settings;
let service;
let outbox;
let identity;
let store;

async function realWorkspace() {
  const environment = loadEnvironment();
  const missing = NEEDED.filter((name) => !environment[name]);
  if (missing.length > 0) throw new Error(`To test a real workspace, set ${missing.join(', ')}.`);
  await useProxy(proxySettings(environment));
  // Nothing else is taken over, so neither a model nor the real database is touched.
  return Object.fromEntries([...NEEDED, 'SLACK_API_URL'].map((name) => [name, environment[name]]));
}

async function standIn() {
  const sandbox = await startSandbox();
  cleanUps.push(() => sandbox.close());
  return {
    ...sandbox.settings,
    TEST_USER: sandbox.as('maya').id,
    TEST_CHANNEL: channels.general,
    TEST_UNJOINED_CHANNEL: channels.publicWithoutBot,
  };
}

beforeAll(async () => {
  settings = await (process.env.SLACK_UNDER_TEST ? realWorkspace() : standIn());
  const scratch = await scratchDatabase();
  const config = parseConfig({ ...settings, ...scratch.settings, PORT: '0' });
  const slack = slackSettings(config);
  const log = createLog('warn');
  service = await startService(config, slack, log);
  const db = await openDatabase(config);
  cleanUps.push(
    scratch.drop,
    () => db.destroy(),
    () => service.stop(0),
  );
  outbox = createOutbox(createWebClient(slack.botToken, slack.apiUrl, slackLogger(log)));
  identity = await identify(outbox);
  store = createStore(db, identity.team);
});

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

/** Stores what `/cod` with a paste would, since no token can type a command, and waits for the card. */
async function ask(channel, options = {}) {
  const id = await store.jobs.add({
    key: crypto.randomUUID(),
    kind: 'summary',
    user: settings.TEST_USER,
    ask: { via: 'command', channel, options },
    input: [{ kind: 'text', text: ferry() }],
    responseUrl: null,
  });
  await expect.poll(async () => (await store.jobs.get(id)).status).not.toBe('pending');
  const { failure, places } = await store.jobs.get(id);
  cleanUps.push(() => deleteMessages({ outbox }, [places.card, places.parent], signal));
  expect(failure).toBeNull();
  return { id, ...places };
}

test('the app has every scope, and its socket is open', async () => {
  expect(identity.scopes).toEqual(expect.arrayContaining(requiredScopes));
  expect(await (await fetch(`http://127.0.0.1:${service.port}/healthz`)).text()).toBe('ok\n');
});

test('a card is posted in its thread as rich text, and can be found again by its metadata', async () => {
  const { id, card, parent } = await ask(settings.TEST_CHANNEL);
  const { messages } = await outbox.call('conversations.replies', { ...parent, include_all_metadata: true });
  const posted = messages.find(({ ts }) => ts === card.ts);
  expect(posted.blocks.map(({ type }) => type)).toEqual(expect.arrayContaining(['rich_text', 'actions']));
  expect(posted.metadata.event_payload.request_id).toBe(id);
});

test('a card is posted and edited in a public channel that the bot has not joined', async () => {
  const channel = settings.TEST_UNJOINED_CHANNEL;
  expect((await outbox.call('conversations.info', { channel })).channel.is_member).toBe(false);
  const { id, card } = await ask(channel);
  expect(card.channel).toBe(channel);
  await store.jobs.noteClick(id, 5);
  await expect(outbox.edit(card, renderJob(store, id), signal)).resolves.toBeUndefined();
});

test('a card is taken as an ephemeral reply in a thread', async () => {
  const { id, parent } = await ask(settings.TEST_CHANNEL);
  const to = { user: settings.TEST_USER, channel: parent.channel, threadTs: parent.ts, responseUrl: null };
  await expect(postEphemeral(outbox, to, await renderJob(store, id)())).resolves.toBeUndefined();
});

test('a private card arrives by DM', async () => {
  const { card } = await ask(settings.TEST_CHANNEL, { private: true });
  expect(card.channel).toMatch(/^D/);
});
