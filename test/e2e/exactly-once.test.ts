import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { isFinishedCard } from '../support/cards.ts';
import { FERRY_STEPS, ferry } from '../support/ferry.ts';
import { endOfStep, gate } from '../support/model-server.ts';
import { startReplica } from '../support/process.ts';
import { GOOD, once, openWorkspace, summaryOf } from './harness.ts';

const held = (step, until = gate().until) => ({
  text: GOOD,
  hold: { at: step && endOfStep(FERRY_STEPS, step), until },
});

const mentionIn = ({ deliveries }) => deliveries.find(({ payload }) => payload.event.type === 'app_mention');

test('a redelivered or edited mention, and a mention in a DM, get one card each', async () => {
  const app = await openWorkspace();
  const mention = await app.maya.post(`@cod ${app.site.url}/ferry`);
  await app.slack.redeliver(mentionIn(mention));
  await app.maya.edit(mention, `@cod please ${app.site.url}/ferry`);
  const dm = await app.maya.dm(`@cod ${app.site.url}/ferry`);
  await app.slack.sendEvent({
    type: 'app_mention',
    user: dm.user,
    channel: dm.channel,
    ts: dm.ts,
    text: dm.text,
  });
  await app.idle();
  expect([app.posts().length, app.posts(app.maya.dmChannel).length]).toEqual([1, 1]);
});

test.each([
  ['Socket Mode', false],
  ['HTTP mode', true],
])('in %s an event that cannot be stored is not acknowledged, and its retry is answered', async (_, http) => {
  const app = await openWorkspace({ http, sandbox: { ackTimeoutMs: 1000, retryDelaysMs: [] } });
  await sql`alter table requests rename to away`.execute(app.db);
  const delivery = mentionIn(await app.maya.post(`@cod ${ferry()}`));
  expect(delivery.acknowledged).toBe(false);
  await sql`alter table away rename to requests`.execute(app.db);
  await app.slack.redeliver(delivery);
  await app.card();
});

test.each([
  ['parent', { drop: 'after' }],
  ['parent', { drop: 'before' }],
  ['card', { drop: 'after' }],
  ['card', { status: 500 }],
  ['card', { status: 429 }],
])('a %s post that meets %j ends up posted once', async (role, fault) => {
  const app = await openWorkspace();
  app.slack.injectFaults(
    once('chat.postMessage', fault, (args) => Boolean(args.thread_ts) === (role === 'card')),
  );
  await app.maya.command(ferry());
  await app.idle();
  expect(app.posts().map(plainText)).toEqual([
    expect.stringContaining('asked for'),
    expect.stringContaining('[Sources]'),
  ]);
});

test.each([
  ['says so', undefined],
  ['is slow to say so', { status: 429 }],
])(
  'where Slack cannot show a lost post and %s, it is posted again and no placeholder is left',
  async (_, fault) => {
    const app = await openWorkspace({
      script: [{ text: GOOD, pace: { firstTokenMs: 600, tokensPerSecond: 300 } }],
    });
    const lose = once('chat.postMessage', { drop: 'after' }, (args) => args.thread_ts);
    app.slack.injectFaults((method, args) =>
      method === 'conversations.history' ? fault : lose(method, args),
    );
    await app.maya.command(ferry(), { channel: channels.publicWithoutBot });
    await app.idle();
    const [, ...replies] = app.posts(channels.publicWithoutBot).map(plainText);
    expect(replies).toEqual([expect.stringContaining(summaryOf(3)), expect.stringContaining('[Sources]')]);
  },
);

test('Retry on a message whose post is not yet confirmed turns that very message into the card', async () => {
  const app = await openWorkspace({ script: [{ text: '', refusal: 'No.' }, GOOD] });
  const isFailure = (args) => JSON.stringify(args).includes('Retry');
  const dropFailure = once('chat.postMessage', { drop: 'after' }, isFailure);
  // With the placeholder refused, the failure is a post of its own.
  const refusePlaceholder = (method, args) =>
    method === 'chat.postMessage' &&
    !isFailure(args) &&
    app.model.requests.length < 2 && { error: 'is_archived' };
  app.slack.injectFaults((method, args) => refusePlaceholder(method, args) || dropFailure(method, args));
  await app.maya.post(`@cod ${ferry()}`);
  const failure = await app.post('[Retry]');
  await app.maya.click(failure, 'Retry');
  await app.idle();
  expect(app.cards().map(({ ts }) => ts)).toEqual([failure.ts]);
});

test('a rate-limited edit waits as told, and the result still arrives', async () => {
  const start = gate();
  const app = await openWorkspace({ script: [held(0, start.until)] });
  await app.maya.command(ferry());
  await app.post('Writing');
  const times = [];
  app.slack.injectFaults((method) =>
    method === 'chat.update' && times.push(Date.now()) === 1 ? { status: 429, retryAfter: 2 } : undefined,
  );
  start.release();
  await app.card();
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000);
});

test('a slow progress edit never lands on top of the result', async () => {
  const start = gate();
  const app = await openWorkspace({ script: [held(0, start.until)] });
  await app.maya.command(ferry());
  await app.post('Writing');
  const seen = [];
  app.slack.onChange(({ kind, message }) => kind === 'updated' && seen.push(isFinishedCard(message)));
  app.slack.injectFaults(once('chat.update', { delayMs: 1500 }));
  start.release();
  await app.idle();
  expect(seen.length).toBeGreaterThan(1);
  expect(seen.indexOf(true)).toBe(seen.length - 1);
});

test('repeating the last edit does not undo a click made since', async () => {
  const rest = gate();
  const app = await openWorkspace({ script: [held(3, rest.until)] });
  await app.maya.command(ferry());
  await app.post(summaryOf(3));
  app.slack.injectFaults((method) => (method === 'chat.update' ? { drop: 'after' } : undefined));
  rest.release();
  const card = await app.card();
  await app.maya.click(card, 'Denser');
  app.slack.injectFaults();
  await app.idle();
  expect(plainText(await app.showing(card, 'Density 4'))).toContain(summaryOf(4));
});

test('under a backlog, only finished cards are posted', async () => {
  const start = gate();
  const app = await openWorkspace({ script: [held(0, start.until)], settings: { COD_CONCURRENCY: '1' } });
  await app.maya.post(`@cod ${ferry('First')}`);
  await app.post('ing');
  const second = await app.maya.post(`@cod ${ferry('Second')}`);
  await app.maya.post(`@cod ${ferry('Third')}`);
  const changes = [];
  app.slack.onChange(({ kind, message }) => message.thread_ts === second.ts && changes.push(kind));
  app.slack.injectFaults(() => ({ delayMs: 50 }));
  start.release();
  await app.idle();
  expect(changes).toEqual(['posted']);
  expect(app.cards()).toHaveLength(3);
});

test('stopping hands unfinished work back, and the next process fills the same placeholder', async () => {
  const app = await openWorkspace({ script: [held(0), GOOD] });
  await app.maya.command(ferry());
  const placeholder = await app.post('Writing');
  await expect.poll(() => app.model.requests.length).toBe(1);
  await app.restart(0);
  expect((await app.card()).ts).toBe(placeholder.ts);
});

test('SIGTERM lets running work finish', async () => {
  const rest = gate();
  const app = await openWorkspace({ script: [held(3, rest.until)], start: false });
  const replica = await startReplica(app.environment);
  await app.maya.command(ferry());
  await app.post(summaryOf(3));
  const exited = replica.kill('SIGTERM');
  await app.slack.waitFor(() => app.slack.connections() === 0);
  rest.release();
  expect(await exited).toBe(0);
  expect(app.cards().map(plainText)).toEqual([expect.stringContaining('Density 3 of 5')]);
});

test('after SIGKILL, a placeholder is filled and a step 3 that was shown stays as it was', async () => {
  let killed = false;
  const app = await openWorkspace({
    script: ({ prompt }) => (killed ? GOOD : held(prompt.includes('Anchored') ? 3 : 0)),
    start: false,
  });
  const replica = await startReplica(app.environment);
  onTestFinished(() => replica.kill('SIGKILL'));
  await app.maya.post(`@cod ${ferry('Anchored')}`);
  const anchored = await app.post(summaryOf(3));
  await app.maya.command(ferry('Waiting'));
  const waiting = await app.post('Waiting\nWriting');
  await replica.kill('SIGKILL');

  killed = true;
  await app.restart();
  await app.idle();
  expect(app.cards().map(({ ts }) => ts)).toEqual([anchored.ts, waiting.ts]);
  expect(app.cards().map((card) => plainText(card).match(/are missing|\[Retry/g))).toEqual([
    ['are missing', '[Retry'],
    null,
  ]);
});
