import { expect, test } from 'vitest';
import { channels, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { createStore } from '../../src/store/store.ts';
import { FERRY_STEPS, ferry } from '../support/ferry.ts';
import { chainReply, endOfStep, gate } from '../support/model-server.ts';
import { htmlOf } from '../support/site.ts';
import { GOOD, openWorkspace, summaryOf } from './harness.ts';

test('an unreadable /cod link is told to the requester alone, and its body reaches no model', async () => {
  const app = await openWorkspace();
  await app.maya.command(`${app.site.url}/missing`);
  await app.ephemeral(app.maya, '404');
  await app.idle();
  expect(app.slack.messages()).toEqual([]);
  expect(app.model.requests).toEqual([]);
});

test('a private address is refused unless it is allowed', async () => {
  const app = await openWorkspace({ settings: { COD_ALLOW_HOSTS: '' } });
  await app.maya.command(`${app.site.url}/ferry`);
  await app.ephemeral(app.maya, 'private');
  expect(app.site.requests).toEqual([]);
});

test.each([
  ['a few words', 'nothing to condense'],
  ['LINK --step 9', 'from 1 to 5'],
  ['LINK --secret', 'don’t know the option --secret'],
  ['thread', 'as a reply'],
])('/cod %s is refused privately', async (text, reason) => {
  const app = await openWorkspace();
  await app.maya.command(text.replace('LINK', `${app.site.url}/ferry`));
  await app.ephemeral(app.maya, reason);
  expect(app.slack.messages()).toEqual([]);
});

test('a model failure takes the card’s place, and one Retry, however often clicked, finishes it', async () => {
  let broken = true;
  const app = await openWorkspace({ script: () => (broken ? 'I would rather write a poem.' : GOOD) });
  await app.maya.post(`@cod ${ferry()}`);
  const failure = await app.post('[Retry]');
  await app.theo.click(failure, 'Retry');
  await app.ephemeral(app.theo, 'Only the person who asked');

  broken = false;
  const calls = app.model.requests.length;
  await Promise.all([app.maya.click(failure, 'Retry'), app.maya.click(failure, 'Retry')]);
  expect((await app.card()).ts).toBe(failure.ts);
  await app.idle();
  expect(app.posts()).toHaveLength(1);
  expect(app.model.requests).toHaveLength(calls + 2);
});

test('a failed model is never replaced by the extractive writer, and its words are not repeated', async () => {
  const app = await openWorkspace({ script: [{ status: 401, error: { message: 'Bad key sk-secret' } }] });
  await app.maya.post(`@cod ${ferry()}`);
  await app.idle();
  expect(app.posts().map(plainText)).toEqual([expect.stringMatching(/^⚠ .*key/i)]);
  expect(JSON.stringify([app.posts(), app.logs, await app.rows()])).not.toContain('sk-secret');
});

test('when the model fails after step 3, the card says that steps are missing, and Retry writes them', async () => {
  const { until, release } = gate();
  const at = endOfStep(FERRY_STEPS, 3);
  const cut = { text: GOOD, hold: { at, until }, fault: { at: at + 5, kind: 'cut' } };
  let broken = true;
  const app = await openWorkspace({
    script: (_, index) => (index === 0 ? cut : broken ? { status: 401 } : GOOD),
  });
  await app.maya.command(`--step 5 ${ferry()}`);
  await app.post(summaryOf(3));
  release();
  const card = await app.card();
  expect(plainText(card)).toContain(summaryOf(3));
  expect(plainText(card)).toMatch(/steps after step 3 are missing.*Density 3 of 5/s);
  expect(labels(card).join()).toMatch(/Sparser,Sources.*Retry/);
  await app.idle();
  expect((await app.summaries())[0].cache_key).toBeNull();

  await app.maya.click(card, 'Retry');
  await app.idle();
  const unchanged = await app.showing(card, '[Retry]');
  expect(plainText(unchanged)).toContain(summaryOf(3));

  broken = false;
  await app.maya.click(unchanged, 'Retry');
  await app.idle();
  expect(plainText(await app.showing(card, summaryOf(5)))).not.toMatch(/missing|Retry/);
  expect([app.cards().length, (await app.rows())[0].input]).toEqual([1, null]);
});

test('the hourly limit explains itself privately, and spares unreadable links and other people', async () => {
  const app = await openWorkspace({ settings: { COD_USER_LIMIT: '2' } });
  await app.maya.command(`${app.site.url}/missing`);
  await app.idle();
  await Promise.all([1, 2, 3, 4].map((number) => app.maya.post(`@cod ${ferry(`Report ${number}`)}`)));
  await app.theo.post(`@cod ${ferry()}`);
  await app.idle();
  expect(app.posts()).toHaveLength(3);
  expect(
    app.maya.ephemerals().filter((message) => /limit of 2 .* in 60 min/.test(plainText(message))),
  ).toHaveLength(2);
});

test('someone from another organization cannot spend the budget unless that is allowed', async () => {
  for (const allowed of [false, true]) {
    const app = await openWorkspace({ settings: { COD_ALLOW_EXTERNAL: allowed ? 'true' : '' } });
    const omar = app.slack.as('omar');
    await omar.post(`@cod ${ferry()}`, { channel: channels.shared });
    await app.idle();
    expect(app.model.requests).toHaveLength(allowed ? 2 : 0);
    expect(omar.ephemerals().map(plainText)).toEqual(
      allowed ? [] : [expect.stringContaining('members of the organization')],
    );
  }
});

test('past a backlog of 1,000, a new request is refused privately', async () => {
  const app = await openWorkspace({ start: false });
  const { jobs } = createStore(app.db, 'T0SANDBOX');
  const ask = { via: 'command', channel: channels.general, options: {} };
  for (let key = 0; key < 1000; key++)
    await jobs.add({ key: `${key}`, kind: 'summary', user: 'U0THEO', ask, input: [], responseUrl: null });
  await app.db
    .updateTable('requests')
    .set({ lease_until: Date.now() + 600_000 })
    .execute();
  await app.restart();
  await app.maya.command(ferry());
  await app.ephemeral(app.maya, 'too many requests waiting');
  expect(app.model.requests).toEqual([]);
});

test('a title cannot ping, link or format', async () => {
  const app = await openWorkspace();
  const title = '<!channel> *Win* <https://evil.example|a prize> <@U0THEO>';
  app.site.pages['/evil'] = htmlOf(ferry(title));
  await app.maya.command(`${app.site.url}/evil`);
  await app.card();
  for (const message of app.posts()) {
    expect(plainText(message)).toContain(title);
    expect(message.text.replace('<@U0MAYA>', '')).not.toMatch(/[<>]/);
  }
});

test('a server that cut the source is reported on the card, and the chain is not cached', async () => {
  const app = await openWorkspace({
    script: [{ text: GOOD, usage: { prompt_tokens: 2048, completion_tokens: 400 } }],
  });
  await app.maya.command(ferry().repeat(15));
  expect(plainText(await app.card())).toContain('dropped part of the source');
  expect((await app.summaries())[0].cache_key).toBeNull();
});

const REFUSAL = chainReply(
  Array(5).fill({ missing: [], summary: 'I’m sorry, but I can’t help with that request.' }),
);

test.each([
  ['a refusal inside the JSON', REFUSAL],
  [
    'a reply that ends at its limit in step 2',
    { text: GOOD.slice(0, endOfStep(FERRY_STEPS, 2) - 40), finishReason: 'length' },
  ],
])('%s is a failure with Retry, and is not cached', async (_, reply) => {
  const app = await openWorkspace({ script: [reply] });
  await app.maya.post(`@cod ${ferry()}`);
  expect(plainText(await app.post('[Retry]'))).not.toContain('Density');
  await app.idle();
  expect(await app.summaries()).toEqual([]);
});

test.each([
  ['invalid_blocks', (_, args) => args.blocks],
  ['msg_too_long', (method) => method === 'chat.update'],
])(
  'when Slack refuses the card (%s), the summary still arrives and no placeholder stays',
  async (error, refuses) => {
    const start = gate();
    const app = await openWorkspace({ script: [{ text: GOOD, hold: { at: 0, until: start.until } }] });
    const root = await app.maya.post(`@cod ${ferry()}`);
    await app.post('ing');
    app.slack.injectFaults((method, args) => (refuses(method, args) ? { error } : undefined));
    start.release();
    await app.idle();
    expect(app.posts().map(plainText)).toEqual([expect.stringContaining(summaryOf(3))]);

    await app.theo.post('@cod delete', { thread: root });
    await app.ephemeral(app.theo, 'Only the person who asked');
    await app.maya.post('@cod delete', { thread: root });
    await expect.poll(() => app.posts()).toEqual([]);
  },
);

test('a failed paste can be deleted with its parent, and is kept only where Retry is offered', async () => {
  const app = await openWorkspace({ script: [{ status: 401, error: { message: 'Bad key' } }] });
  await app.maya.command(ferry());
  await app.idle();
  const failure = await app.post('API key');
  expect([labels(failure), (await app.rows())[0].input]).toEqual([['Delete'], null]);
  await app.maya.click(failure, 'Delete');
  await expect.poll(() => app.posts()).toEqual([]);
});

test('of several links, the one that fails is named', async () => {
  const app = await openWorkspace();
  await app.maya.post(`@cod ${app.site.url}/ferry ${app.site.url}/missing`);
  expect(plainText(await app.post('404'))).toContain(`${app.site.url}/missing`);
});

test('a job that has crashed eight runs fails instead of running again', async () => {
  const app = await openWorkspace({ start: false });
  const ask = {
    via: 'message',
    channel: channels.general,
    threadTs: (await app.theo.post('hello')).ts,
    options: {},
  };
  const input = [{ kind: 'text', text: ferry() }];
  await createStore(app.db, 'T0SANDBOX').jobs.add({
    key: 'k',
    kind: 'summary',
    user: 'U0MAYA',
    ask,
    input,
    responseUrl: null,
  });
  await app.db.updateTable('requests').set({ attempts: 8 }).execute();
  await app.restart();
  await app.post('Something went wrong');
  expect(app.model.requests).toEqual([]);
});

test('while the bot token is refused, a job waits for it rather than giving its card up', async () => {
  const app = await openWorkspace();
  let refusals = 0;
  app.slack.injectFaults((method) =>
    method.startsWith('chat.') && refusals++ < 3 ? { error: 'token_revoked' } : undefined,
  );
  const root = await app.maya.post(`@cod ${ferry()}`);
  expect((await app.card()).thread_ts).toBe(root.ts);
});
