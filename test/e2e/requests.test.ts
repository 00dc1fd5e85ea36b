import { expect, test } from 'vitest';
import { DISCUSSION, JAPANESE_TEXT } from '../../src/sandbox/page/samples.ts';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_TITLE, ferry } from '../support/ferry.ts';
import { GOOD, openWorkspace, summaryOf } from './harness.ts';

const UNTITLED = ferry().slice(FERRY_TITLE.length).trim();
const COMMENT =
  'I had no idea that the boats up there were this old, and I wonder whether our own harbour could do the same thing next year, given what we spent on fuel last winter and how often the old engines broke down.';
const chainPrompts = (app) =>
  app.model.requests.map(({ prompt }) => prompt).filter((prompt) => prompt.includes('five steps'));

test('a paste that asks for privacy, in any words, posts nothing in the channel', async () => {
  const app = await openWorkspace({ sandbox: { rateLimits: true } });
  await app.maya.command(`Can you summarize this for me --private\n${ferry()}`);
  await app.theo.command(`${ferry()} --private please`);
  await app.yuki.command(`次の記事をこっそり要約してください。${ferry()}`);
  for (const person of [app.maya, app.theo, app.yuki]) await app.card(person.dmChannel);
  await app.idle();
  expect(app.slack.messages()).toEqual([]);
});

test('a private card that cannot go by DM is shown to the asker alone, never to the channel', async () => {
  const app = await openWorkspace();
  app.slack.injectFaults((method) =>
    method === 'conversations.open' ? { error: 'cannot_dm_bot' } : undefined,
  );
  await app.maya.command(`--private ${ferry()}`);
  await app.ephemeral(app.maya, summaryOf(3));
  await app.idle();
  expect(app.slack.messages()).toEqual([]);
});

test('the request is neither title nor source, and its length and focus are used and shown', async () => {
  const app = await openWorkspace();
  await app.maya.command(`Hi! please summarize this in 50 words, focusing on the cost: ${ferry()}`);
  const card = plainText(await app.card());
  expect(card.split('\n')[0]).toBe(FERRY_TITLE);
  expect(card).toContain('Focus: the cost');
  expect(chainPrompts(app)[0]).toMatch(/50 words.*the cost|the cost.*50 words/s);
  expect(chainPrompts(app)[0]).not.toMatch(/Hi!|please summarize/);

  await app.maya.command(`please summarize this in 50 words: ${ferry()}`);
  await app.card(channels.general, 2);
  expect(chainPrompts(app).at(-1)).not.toContain('focus');
});

test('a paste without a headline shows its first sentence once', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.command(`--step 1 ${UNTITLED}`);
  await app.card();
  const shown = app.posts().map(plainText);
  expect(shown[0]).toBe('@Maya asked for a summary of a pasted text');
  expect(shown.join().split('The last diesel ferry').length).toBeLessThanOrEqual(2);
});

test('a link with a long comment means the link, and the card says so', async () => {
  const app = await openWorkspace();
  await app.maya.post(`@cod ${COMMENT} ${app.site.url}/ferry`);
  expect(plainText(await app.card())).toContain('Read the link or file, not the message');
  expect(chainPrompts(app)[0]).toContain('Halvorsen');

  await app.maya.post(`@cod ${ferry()} ${app.site.url}/ferry`);
  expect(plainText(await app.card(channels.general, 2))).toContain('Read the text, not the pages');
  expect(app.site.requests).toHaveLength(1);
});

test('the menu on a long first message means its thread, once anyone has replied', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post(ferry());
  await app.maya.shortcut(root);
  await app.card();
  await app.slack.as('priya').post('We should order the two other boats now.', { thread: root });
  await app.maya.shortcut(app.slack.current(root));
  expect(plainText(await app.card(channels.general, 2))).toContain('2 messages · 2 people');
  expect(chainPrompts(app).at(-1)).toContain('order the two other boats');
});

test('where the replies cannot be read, the first message’s card says so', async () => {
  const app = await openWorkspace();
  const channel = channels.publicWithoutBot;
  const root = await app.theo.post(ferry(), { channel });
  await app.maya.post('Agreed.', { channel, thread: root });
  await app.maya.shortcut(app.slack.current(root));
  expect(plainText(await app.card(channel))).toContain('The replies weren’t read');
});

test('“this discussion” means the conversation, though it starts with a link', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post(`${app.site.url}/ferry`);
  for (const [name, text] of DISCUSSION) await app.slack.as(name).post(text, { thread: root });
  await app.maya.post('@cod summarize this discussion', { thread: root });
  await app.idle();
  expect([app.site.requests, chainPrompts(app)[0]]).toEqual([[], expect.stringContaining('Atlas 2.0')]);
});

test('“the file above” is the nearest one, in a thread or in the channel', async () => {
  const app = await openWorkspace();
  const upload = (title, options) =>
    app.theo.post('', { files: [{ name: 'a.md', content: `# ${ferry(title)}` }], ...options });
  await upload('Older');
  const root = await upload('In the channel');
  await upload('In the thread', { thread: root });
  await app.theo.post('lunch?');
  await app.maya.post('@cod summarize the file just posted');
  await app.maya.post('@cod the file above please', { thread: root });
  await app.card(channels.general, 2);
  expect(app.cards().map((card) => plainText(card).split('\n')[0])).toEqual([
    'In the thread',
    'In the channel',
  ]);
});

test('thanks under a card gets nothing, and asking for the same card gets a private word', async () => {
  const app = await openWorkspace();
  const root = await app.maya.post(`@cod ${app.site.url}/ferry`);
  await app.card();
  await app.theo.post('@cod thanks!', { thread: root });
  await app.theo.post('@cod summarize this', { thread: root });
  await app.ephemeral(app.theo, 'that very summary already');
  await app.maya.post('@cod that boat looks ugly', { thread: root });
  await app.ephemeral(app.maya, 'wasn’t sure');
  await app.idle();
  expect([app.posts().length, app.theo.ephemerals().length]).toEqual([1, 1]);
});

test.each([
  ['a pasted text', (app) => app.maya.post(`@cod summarize this, focus on the cost: ${ferry()}`)],
  [
    'a file',
    (app) => app.maya.post('@cod focus on the cost', { files: [{ name: 'a.txt', content: ferry() }] }),
  ],
  ['a command’s link', (app) => app.maya.command(`${app.site.url}/ferry focus on the cost`)],
])('an option under the card of %s reads it again, and keeps the other options', async (_, ask) => {
  const app = await openWorkspace();
  await ask(app);
  const thread = await app.card();
  await app.theo.post('@cod --words 70', { thread });
  await app.card(channels.general, 2);
  await app.theo.post('@cod shorter', { thread });
  expect(plainText(await app.card(channels.general, 3))).toContain('Focus: the cost');

  const lengths = chainPrompts(app).map((prompt) => /about (\d+) words/.exec(prompt)[1]);
  expect([...new Set(lengths)]).toEqual(['80', '70', '32']);
  expect(chainPrompts(app).at(-1)).toContain('Halvorsen');
  expect(chainPrompts(app).at(-1)).not.toMatch(/@cod|Maya|summarize this/);
});

test('an option under a command’s paste gets a private word on why not', async () => {
  const app = await openWorkspace();
  await app.maya.command(ferry());
  const card = await app.card();
  await app.maya.post('@cod --lang ja', { thread: card });
  expect((await app.ephemeral(app.maya, 'don’t keep text')).thread_ts).toBe(card.thread_ts);
  await app.idle();
  expect(app.cards()).toEqual([card]);
});

test('a private card is made again only while its asker is in the conversation that it came from', async () => {
  const app = await openWorkspace();
  const channel = channels.privateForSome;
  await app.maya.post(`@cod --private ${ferry()}`, { channel });
  const card = await app.card(app.maya.dmChannel);
  await app.maya.dm('--words 60');
  await app.card(app.maya.dmChannel, 2);
  await app.maya.leave(channel);
  await app.maya.dm('--words 70', { thread: card });
  await app.ephemeral(app.maya, 'aren’t a member');
});

test('a greeting in a DM gets help, and a person who posts through an app is answered', async () => {
  const app = await openWorkspace();
  await app.maya.dm('hi');
  await app.ephemeral(app.maya, '--private');
  await app.theo.post(`@cod ${ferry()}`, { throughApp: true });
  await app.card();
});

test('without a model, a default language gives way and the card says so, but an option does not', async () => {
  const app = await openWorkspace({ script: null, settings: { COD_LANG: 'ja' } });
  await app.maya.command(ferry());
  expect(plainText(await app.card())).toContain('Your default is Japanese, but without a model');
  await app.maya.command(`${JAPANESE_TEXT} --focus 費用`);
  const japanese = plainText(await app.card(channels.general, 2));
  expect([japanese.includes('Your default'), japanese.includes('Without a model I can’t focus')]).toEqual([
    false,
    true,
  ]);
  await app.maya.command(`--lang ja ${ferry()}`);
  await app.ephemeral(app.maya, 'can’t translate');
});

test('another model’s chain is not served from the cache', async () => {
  const app = await openWorkspace({ script: [GOOD] });
  await app.maya.command(ferry());
  await app.idle();
  await app.restart(undefined, { COD_MODEL: 'another' });
  await app.maya.command(ferry());
  await app.card(channels.general, 2);
  expect(chainPrompts(app)).toHaveLength(2);
});
