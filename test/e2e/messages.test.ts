import { expect, test } from 'vitest';
import { requiredScopes } from '../../src/manifest.ts';
import { DISCUSSION } from '../../src/sandbox/page/samples.ts';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_TITLE, ferry } from '../support/ferry.ts';
import { once, openWorkspace, summaryOf } from './harness.ts';

async function discuss(app, channel) {
  let root;
  for (const [name, text] of DISCUSSION) {
    const message = await app.slack.as(name).post(text, { thread: root, channel });
    root ??= message;
  }
  return root;
}

test('a mention with a link gets the card in its thread', async () => {
  const app = await openWorkspace();
  const mention = await app.maya.post(`@cod ${app.site.url}/ferry`);
  const card = await app.card();
  expect(card.thread_ts).toBe(mention.ts);
  expect(plainText(card)).toContain(summaryOf(3));
});

test('a DM with an uploaded file is answered in its thread', async () => {
  const app = await openWorkspace();
  const dm = await app.maya.dm('', { files: [{ name: 'ferry.md', content: `# ${ferry()}` }] });
  expect((await app.card(app.maya.dmChannel)).thread_ts).toBe(dm.ts);
  expect(app.model.requests[0].prompt).toContain('Halvorsen Marine');
});

test('without files:read, the missing scope is named', async () => {
  const app = await openWorkspace({
    sandbox: { scopes: requiredScopes.filter((scope) => scope !== 'files:read') },
  });
  await app.maya.post('@cod', { files: [{ name: 'ferry.txt', content: ferry() }] });
  await app.post('files:read');
  expect(app.model.requests).toEqual([]);
});

test('an image gets a message that names what can be read', async () => {
  const app = await openWorkspace();
  await app.maya.post('@cod', {
    files: [{ name: 'cat.tiff', content: Buffer.from('49492a0008000000', 'hex') }],
  });
  expect(plainText(await app.post('PDF'))).toContain('DOCX');
});

test('a forwarded message is summarized', async () => {
  const app = await openWorkspace();
  await app.maya.dm('', { forward: await app.theo.post(ferry()) });
  expect(plainText(await app.card(app.maya.dmChannel))).toContain(FERRY_TITLE);
});

test('the shortcut answers in the thread of the message, or beside it where the bot cannot post', async () => {
  const app = await openWorkspace();
  const message = await app.theo.post(ferry());
  await app.maya.shortcut(message);
  expect((await app.card()).thread_ts).toBe(message.ts);

  await app.maya.shortcut(await app.theo.post(ferry(), { channel: channels.peopleDm }));
  expect(plainText(await app.card(channels.peopleDm))).toContain(summaryOf(3));
});

test.each(['', 'summarize this', 'これ要約して'])(
  '"@cod %s" in a thread means its first message’s link',
  async (words) => {
    const app = await openWorkspace();
    const root = await app.theo.post(`Worth a read ${app.site.url}/ferry`);
    await app.maya.post(`@cod ${words}`, { thread: root });
    expect(plainText(await app.card())).toContain(FERRY_TITLE);
  },
);

test('"@cod thread" reads the conversation by name, without the bot’s cards or the requests for them', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post(`@maya see ${app.site.url}/ferry`);
  await app.maya.post('@cod', { thread: root });
  await app.card();
  for (const [name, text] of DISCUSSION) await app.slack.as(name).post(text, { thread: root });
  await app.maya.post('@cod thread', { thread: root });
  await app.idle();

  const { prompt } = app.model.requests[2];
  expect(prompt).toMatch(/Theo, [-\d]+ [:\d]+: @Maya see/);
  expect(prompt).toMatch(/Priya, .*: Not for Android/);
  expect(prompt).not.toMatch(/U0[A-Z]+|@cod|Kestrel/);
});

test('a long thread is read to its end, once, through pages and a rate limit', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post('Status updates go here');
  for (let index = 0; index < 1100; index++) await app.theo.post(`item ${index} done`, { thread: root });
  app.slack.injectFaults(once('conversations.replies', { status: 429 }, (args) => args.cursor));
  await app.maya.post('@cod', { thread: root });
  await app.idle();
  const { prompt } = app.model.requests[0];
  expect(prompt.match(/item \d+ done/g)).toHaveLength(1100);
  expect(prompt.match(/Status updates go here/g)).toHaveLength(1);
});

test('a permalink is read within its own conversation', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.command(app.slack.permalink(await discuss(app)));
  expect(plainText(await app.card())).toContain('Atlas');
});

test('a permalink to another conversation is refused, even one that the bot can read', async () => {
  const app = await openWorkspace();
  await app.maya.post(`@cod ${app.slack.permalink(await discuss(app, channels.privateWithBot))}`);
  await app.post('never carry content');
  expect(app.model.requests).toEqual([]);
});

test('a thread that the bot cannot read asks for an invitation', async () => {
  const app = await openWorkspace();
  const channel = channels.publicWithoutBot;
  await app.maya.command(app.slack.permalink(await discuss(app, channel)), { channel });
  await app.ephemeral(app.maya, '/invite');
  expect(app.posts(channel)).toEqual([]);
});

test('another bot’s mention gets nothing', async () => {
  const app = await openWorkspace();
  const { deliveries } = await app.slack.as('deploybot').post(`@cod ${ferry()}`);
  expect(deliveries.map(({ acknowledged }) => acknowledged)).toEqual([true, true]);
  expect(await app.rows()).toEqual([]);
});

test('the code uses every scope that the manifest asks for', async () => {
  const app = await openWorkspace({ script: null });
  for (const channel of [
    channels.general,
    channels.privateWithBot,
    channels.groupDmWithBot,
    app.maya.dmChannel,
  ]) {
    await app.maya.post('@cod thread --private', {
      thread: await app.maya.post(DISCUSSION.join(' '), { channel }),
    });
  }
  await app.idle();
  for (const card of app.cards(app.maya.dmChannel)) await app.maya.dm('shorter', { thread: card });
  await app.maya.command(ferry(), { channel: channels.publicWithoutBot });
  await app.maya.post('@cod --private', { files: [{ name: 'ferry.txt', content: ferry() }] });
  await app.maya.react(await app.theo.post(ferry()));
  await app.idle();
  expect(app.slack.neededScopes()).toEqual(requiredScopes.toSorted());
});

test('“@cod” under a command’s parent means that command’s link', async () => {
  const app = await openWorkspace();
  await app.maya.command(`${app.site.url}/ferry`);
  await app.theo.post('@cod --step 5', { thread: await app.card() });
  expect(plainText(await app.card(channels.general, 2))).toContain(summaryOf(5));
});

test('a screenshot on a thread’s first message does not hide the conversation', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post('Seen this?', { files: [{ name: 'error.png', content: 'PNG' }] });
  await app.maya.post(ferry(), { thread: root });
  await app.maya.post('@cod', { thread: root });
  await app.card();
  expect(app.model.requests[0].prompt).toMatch(/Theo, .*: Seen this\? .*error.png/);
  expect(plainText(app.cards()[0])).toMatch(
    /Attachments not read: error.png.*2 messages · 2 people · \d+ \w+/s,
  );
});
