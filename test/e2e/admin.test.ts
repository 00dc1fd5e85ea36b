import { expect, test } from 'vitest';
import { DISCUSSION } from '../../src/sandbox/page/samples.ts';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { ferry } from '../support/ferry.ts';
import { runCod } from '../support/process.ts';
import { GOOD, openWorkspace } from './harness.ts';

const costing = (prompt_tokens) => ({ text: GOOD, usage: { prompt_tokens, completion_tokens: 0 } });
const spent = async (app) =>
  (await app.db.selectFrom('spending').selectAll().execute()).reduce(
    (sum, row) => sum + row.input_tokens + row.output_tokens,
    0,
  );

test('a source past the request’s limit is refused before any call, in Slack and on the command line', async () => {
  const app = await openWorkspace();
  const hangul = '가나다라마바사아자차카타파 '.repeat(290_000);
  await app.maya.post('@cod', { files: [{ name: 'big.txt', content: hangul }] });
  await app.post('one request may spend 3,000,000');

  const settings = { OPENAI_BASE_URL: app.model.url, COD_REQUEST_TOKENS: '500' };
  expect(await runCod(['summarize', '-'], { input: ferry(), settings })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('may spend 500'),
  });
  expect([app.model.requests, await spent(app)]).toEqual([[], 0]);
});

test('every call counts towards a request, over all its retries', async () => {
  const useless = { ...costing(4000), text: 'I would rather write a poem.' };
  const app = await openWorkspace({ script: [useless], settings: { COD_REQUEST_TOKENS: '16000' } });
  await app.maya.post(`@cod ${ferry()}`);
  await app.maya.click(await app.post('[Retry]'), 'Retry');
  await app.idle();
  const again = app.posts().find((post) => plainText(post).includes('[Retry]'));
  if (again) await app.maya.click(again, 'Retry');
  await app.post('retries included');
  expect(await spent(app)).toBe(app.model.requests.length * 4000);
  expect(app.model.requests.length).toBeLessThanOrEqual(4);
});

test('a person’s share and the workspace’s day hold across a restart, say when they reset, and spare the cache', async () => {
  const app = await openWorkspace({ script: [costing(12_000)], settings: { COD_DAILY_TOKENS: '96000' } });
  async function ask(person, title) {
    await person.command(ferry(title));
    await app.idle();
  }
  await ask(app.maya, 'First');
  await app.restart();
  await ask(app.maya, 'Second');
  expect(plainText(await app.ephemeral(app.maya, 'your share'))).toMatch(
    /24,000 tokens.*midnight UTC, within \d+ hour/,
  );
  await ask(app.maya, 'First');
  expect([app.cards().length, app.model.requests.length]).toEqual([2, 2]);

  for (const name of ['theo', 'yuki', 'priya']) await ask(app.slack.as(name), `For ${name}`);
  const newcomer = app.slack.as('New Comer');
  await newcomer.join(channels.general);
  await ask(newcomer, 'One too many');
  await app.post('workspace’s budget');
  expect(await spent(app)).toBe(96_000);
});

test('usage is shown by day, person and channel, to admins and on the command line, without content', async () => {
  const app = await openWorkspace({ script: [costing(1500)] });
  const admin = app.slack.as('Ada Admin', { admin: true });
  await app.maya.command(ferry());
  await app.idle();
  await app.theo.dm(ferry());
  await app.idle();
  await Promise.all([admin.openHome(), app.theo.openHome()]);
  const home = plainText(await app.slack.waitFor(admin.home));
  expect(home).toMatch(
    /2 requests · 3,000 tokens.*@Maya +1 request · 3,000 tokens.*#general.*Direct messages +1 request · 0/s,
  );
  expect(plainText(await app.slack.waitFor(app.theo.home))).not.toContain('Usage');

  const { stdout } = await runCod(['usage'], { settings: app.environment });
  expect(stdout).toMatch(/^\d{4}-\d\d-\d\d +2 +3,000 +0$.*^U0MAYA +1 +3,000.*^C0GENERAL +1 +3,000/ms);
  expect(stdout + home).not.toContain('Alden');
});

test('an admin can delete anyone’s card', async () => {
  const app = await openWorkspace();
  const admin = app.slack.as('Ada Admin', { admin: true });
  await admin.join(channels.general);
  await app.maya.command(ferry());
  await admin.click(await app.card(), 'Delete');
  await expect.poll(() => app.posts()).toEqual([]);
});

test('a denied channel is never read, however it is asked for', async () => {
  const channel = channels.launch;
  const app = await openWorkspace({ settings: { COD_DENY_CHANNELS: `C0OTHER, ${channel}` } });
  const read = [];
  app.slack.injectFaults(
    (method, args) => void (method.startsWith('conversations.') && read.push(args.channel)),
  );
  const root = await app.theo.post(DISCUSSION.join(' '), { channel });
  await app.maya.post('@cod thread', { thread: root });
  await app.maya.shortcut(root);
  await app.maya.command('watch', { channel });
  await app.maya.command('catchup #launch');
  await app.maya.command('digest #launch');
  await expect
    .poll(
      () => app.maya.ephemerals().filter((message) => plainText(message).includes('never to read')).length,
    )
    .toBe(5);
  expect([
    read.includes(channel),
    app.model.requests,
    JSON.stringify(await app.rows()).includes('Atlas'),
  ]).toEqual([false, [], false]);
});

test('cod erase removes one person’s data and leaves everyone else’s', async () => {
  const app = await openWorkspace();
  await app.maya.command(ferry('Hers'));
  await app.maya.click(await app.card(), 'Best version');
  await app.maya.command('digest');
  await app.theo.command(ferry('His'));
  await app.idle();
  expect((await runCod(['erase', 'maya'], { settings: app.environment })).stderr).toContain('member ID');
  expect((await runCod(['erase', app.maya.id], { settings: app.environment })).stdout).toContain(
    'Erased 2 requests',
  );

  const tables = await app.db.introspection.getTables();
  const rows = tables
    .filter(({ schema }) => schema !== 'bullmq')
    .map(({ name }) => app.db.selectFrom(name).selectAll().execute());
  const stored = JSON.stringify(await Promise.all(rows));
  expect([stored.includes(app.maya.id), stored.includes('Hers'), stored.includes('His')]).toEqual([
    false,
    false,
    true,
  ]);
});
