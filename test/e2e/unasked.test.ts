import { expect, test } from 'vitest';
import { DISCUSSION } from '../../src/sandbox/page/samples.ts';
import { APP, channels, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_TITLE, ferry } from '../support/ferry.ts';
import { gate } from '../support/model-server.ts';
import { htmlOf } from '../support/site.ts';
import { GOOD, once, openWorkspace, summaryOf } from './harness.ts';

/** Distinct long pages, at `/1` and on. */
function addPages(app, count) {
  return Array.from({ length: count }, (_, index) => {
    app.site.pages[`/${index + 1}`] = htmlOf(
      `${ferry(`Page ${index + 1}`)}\n\nThis is edition ${index + 1} of the story.`,
    );
    return `${app.site.url}/${index + 1}`;
  });
}

async function watching(options = {}, flags = '') {
  const app = await openWorkspace(options);
  await app.maya.command(`watch ${flags}`);
  await app.post('turned on summaries');
  return app;
}

test('however many people react, a message gets one card, and other emoji get nothing', async () => {
  const app = await openWorkspace({ settings: { COD_REACTION: ':memo:' } });
  const message = await app.theo.post(`${app.site.url}/ferry`);
  await app.maya.react(message);
  expect(await app.rows()).toEqual([]);
  await Promise.all([app.maya, app.theo, app.yuki].map((person) => person.react(message, 'memo')));
  await app.idle();
  expect(app.posts().map(({ thread_ts }) => thread_ts)).toEqual([message.ts]);
  expect([app.maya, app.theo, app.yuki].flatMap((person) => person.ephemerals())).toEqual([]);
  expect((await app.rows()).filter(({ counted }) => counted)).toHaveLength(1);
});

test('a reaction on a reply is answered in its thread', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post('Reading list');
  await app.maya.react(await app.theo.post(ferry(), { thread: root }));
  expect(await app.card()).toMatchObject({ thread_ts: root.ts });
});

test('a reaction’s failure goes to that person alone, and the next person’s can succeed', async () => {
  const app = await openWorkspace();
  const message = await app.theo.post(`${app.site.url}/later`);
  await app.maya.react(message);
  await app.ephemeral(app.maya, '404');
  await app.idle();
  expect(app.posts()).toEqual([]);
  app.site.pages['/later'] = htmlOf(ferry());
  await app.theo.react(message);
  await app.card();
});

test('a watched channel is told once, and each shared link or document gets a finished card with its options', async () => {
  const app = await watching({}, '--step 2');
  await app.theo.command('watch --step 4 --lang fr');
  await app.ephemeral(app.theo, 'already');
  await app.maya.command('watch');
  await app.ephemeral(app.maya, 'nothing has changed');
  const seen = [];
  app.slack.onChange(({ kind, message }) => message?.thread_ts && seen.push(kind));
  const post = await app.yuki.post(`${app.site.url}/ferry`);
  await app.theo.post('notes', { files: [{ name: 'a.txt', content: `${ferry('Notes')} The end.` }] });
  await app.card(channels.general, 2);
  await app.idle();

  expect(plainText(app.posts()[0])).toMatch(/^@Maya turned on summaries.*\/cod unwatch/);
  expect(app.cards().map((card) => plainText(card).includes(summaryOf(4)))).toEqual([true, true]);
  expect([seen, app.model.requests[0].prompt.includes('French')]).toEqual([['posted', 'posted'], true]);
  await app.yuki.click(app.slack.replies(post)[0], 'Delete');
  await expect.poll(() => app.slack.replies(post)).toEqual([]);

  await app.theo.command('unwatch');
  await app.ephemeral(app.theo, 'stopped watching');
  const before = (await app.rows()).length;
  await app.theo.post(addPages(app, 1)[0]);
  expect(await app.rows()).toHaveLength(before);
});

test('unasked, the bot says nothing of what is not worth a card, and opens no sign-in link', async () => {
  const app = await watching();
  app.site.pages['/short'] = htmlOf(ferry().slice(0, 700));
  app.site.pages['/wall'] = '<title>Sign in</title><h1>Sign in to continue</h1><input type="password">';
  app.site.pages['/copy'] = app.site.pages['/ferry'];
  await app.theo.command(`${app.site.url}/ferry`);
  await app.card();
  const before = app.posts();
  for (const path of ['/short', '/wall', '/missing', '/login?token=1', '/ferry', '/copy'])
    await app.theo.post(app.site.url + path);
  await app.theo.post(ferry());
  await app.theo.post('', { files: [{ name: 'cat.png', content: 'PNG' }] });
  await app.idle();
  expect([app.posts(), app.theo.ephemerals().slice(1)]).toEqual([before, []]);
  expect(app.site.requests.map(({ url }) => url)).not.toContain('/login?token=1');
});

test('a watched post gets its card once the model is back, and is counted once', async () => {
  const down = { status: 503, headers: { 'retry-after': '0' } };
  const app = await watching({ script: [down, down, down, GOOD], settings: { COD_WATCH_LIMIT: '1' } });
  await app.theo.post(`${app.site.url}/ferry`);
  await app.idle();
  expect([app.cards().length, app.posts().length, app.theo.ephemerals()]).toEqual([1, 2, []]);
});

test('a post that also mentions the bot gets one card, and a private one none in the channel', async () => {
  const app = await watching();
  const [first, second] = addPages(app, 2);
  await app.theo.post(`@cod ${first}`);
  await app.theo.post(`@cod ${second} --private`);
  await app.idle();
  expect([app.cards().length, app.cards(app.theo.dmChannel).length]).toEqual([1, 1]);
});

test('a feed’s post gets a card, with no person’s rights, and a bot’s reply gets none', async () => {
  const app = await watching();
  const deploybot = app.slack.as('deploybot');
  const root = await deploybot.post('New issue', { files: [{ name: 'issue.txt', content: ferry() }] });
  await deploybot.post('My summary', {
    thread: root,
    files: [{ name: 'reply.txt', content: `${ferry()} Again.` }],
  });
  await app.slack.postFeedItem({ feed: 'Harbor News', title: FERRY_TITLE, link: `${app.site.url}/ferry` });
  await app.idle();
  expect([app.cards().length, app.site.requests]).toEqual([1, []]);
  await app.maya.click(app.cards()[0], 'Delete');
  await expect.poll(() => app.cards()).toEqual([]);
});

test('a guest can neither turn watching on nor reach a private host', async () => {
  const app = await openWorkspace();
  const [gil, channel] = [app.slack.as('gil'), channels.launch];
  await gil.command('watch', { channel });
  await app.ephemeral(gil, 'Only full members');
  await gil.command(`${app.site.url}/ferry`, { channel });
  await app.ephemeral(gil, 'private address');
  expect(app.site.requests).toEqual([]);
});

test.each([
  ['watch', channels.publicWithoutBot, '/invite'],
  ['watch --private', channels.general, '/cod digest'],
  ['digest hourly', channels.general, 'as a schedule'],
])('/cod %s is refused privately in %s', async (text, channel, reason) => {
  const app = await openWorkspace();
  await app.maya.command(text, { channel });
  await app.ephemeral(app.maya, reason);
  expect(app.posts(channel)).toEqual([]);
});

test('a channel’s daily cap is said once, and spares what people ask for', async () => {
  const app = await watching({ settings: { COD_WATCH_LIMIT: '2', COD_USER_LIMIT: '1' } });
  const links = addPages(app, 5);
  for (const link of links.slice(1)) await app.theo.post(link);
  await app.post('my limit');
  await app.idle();
  expect([app.cards().length, app.posts().length]).toEqual([2, 4]);
  await app.theo.post(`@cod ${links[0]}`);
  await app.card(channels.general, 3);
});

test('a source that met the cap gets its card when it is shared on another day', async () => {
  const app = await watching({ settings: { COD_WATCH_LIMIT: '1' } });
  const [first, second] = addPages(app, 2);
  await app.theo.post(first);
  await app.card();
  await app.theo.post(second);
  await app.post('my limit');
  await app.idle();
  await app.db.updateTable('watches').set({ day: '2020-01-01' }).execute();
  await app.theo.post(second);
  await app.idle();
  expect(app.cards()).toHaveLength(2);
});

test('messages in a channel that is not watched are neither stored nor logged', async () => {
  const app = await openWorkspace();
  const logged = app.logs.length;
  const { deliveries } = await app.theo.post(`${app.site.url}/ferry`);
  expect([deliveries.map(({ acknowledged }) => acknowledged), await app.rows(), app.logs.length]).toEqual([
    [true],
    [],
    logged,
  ]);
});

test('when a source message is deleted, its cards and what they stored go too', async () => {
  const app = await openWorkspace();
  const message = await app.theo.post(ferry());
  await app.maya.shortcut(message);
  await app.card();
  await app.maya.post('@cod --words 60 --private', { thread: message });
  await app.card(app.maya.dmChannel);
  await app.theo.delete(message);
  await app.idle();
  expect([app.posts(), app.posts(app.maya.dmChannel), await app.summaries()]).toEqual([[], [], []]);
  expect(JSON.stringify(await app.rows())).not.toContain('Alden');
});

test('a thread’s card goes with a message that it quotes, and stays when the request for it is deleted', async () => {
  const app = await openWorkspace({ script: null });
  const root = await app.theo.post('Launch date');
  const replies = [];
  for (const [name, text] of DISCUSSION) replies.push(await app.slack.as(name).post(text, { thread: root }));
  await app.maya.delete(await app.maya.post('@cod thread', { thread: root }));
  expect(plainText(await app.card())).toContain('Decided, then');
  await app.theo.delete(replies.at(-1));
  await app.idle();
  expect([app.posts(), await app.summaries()]).toEqual([[], []]);
});

test('a card that is on its way to Slack when its source is deleted does not stay', async () => {
  const app = await watching();
  const message = await new Promise((resolve) => {
    const posting = app.theo.post(`${app.site.url}/ferry`);
    app.slack.injectFaults(once('chat.postMessage', { delayMs: 4000 }, () => resolve(posting) ?? true));
  });
  const seen = [];
  app.slack.onChange((change) => change.message.bot_id && seen.push(change.kind));
  await app.theo.delete(message);
  await app.idle();
  expect([seen, app.cards()]).toEqual([['posted', 'deleted'], []]);
});

test.each([undefined, { drop: 'after' }])(
  'a reply to a message that is gone is taken out of the channel, also after %j',
  async (fault) => {
    const app = await openWorkspace({ sandbox: { events: [] } });
    const message = await app.theo.post(ferry());
    await app.theo.delete(message);
    app.slack.injectFaults(once('chat.postMessage', fault));
    await app.slack.sendEvent({
      ...message,
      type: 'app_mention',
      text: `<@${APP.userId}> ${message.text}`,
      blocks: [],
    });
    await app.idle();
    expect(app.posts()).toEqual([]);
  },
);

test('a thread’s card does not come if a message that it quotes is deleted while it is written', async () => {
  const { until, release } = gate();
  const app = await openWorkspace({ script: [{ text: GOOD, hold: { at: 0, until } }] });
  const root = await app.theo.post('Ferry news');
  const reply = await app.theo.post(ferry(), { thread: root });
  await app.maya.post('@cod thread', { thread: root });
  await expect.poll(() => app.model.requests).not.toEqual([]);
  await app.theo.delete(reply);
  release();
  await app.idle();
  expect([app.posts(), await app.summaries()]).toEqual([[], []]);
});

test('a request whose event comes after its message’s deletion leaves nothing, on screen or stored', async () => {
  const app = await openWorkspace({ sandbox: { events: ['message.channels'] } });
  const root = await app.theo.post('Reading list');
  const message = await app.theo.post(`@cod ${ferry()}`, { thread: root });
  await app.theo.delete(message);
  await app.slack.sendEvent({ ...message, type: 'app_mention' });
  await app.idle();
  expect([app.posts(), await app.summaries()]).toEqual([[], []]);
  expect(JSON.stringify(await app.rows())).not.toContain('Alden');
});

test('a thread whose first message was deleted can still be summarized', async () => {
  const app = await openWorkspace({ script: null });
  const root = await app.theo.post('Launch date');
  for (const [name, text] of DISCUSSION) await app.slack.as(name).post(text, { thread: root });
  await app.theo.delete(root);
  await app.maya.post('@cod thread', { thread: root });
  expect(plainText(await app.card())).toContain('Decided, then');
});

test.each([
  ['watch', 'unwatch', 'stopped watching'],
  ['digest', 'digest off', 'Stopped 1 digest'],
])('after /cod %s, a run of “%s” that is repeated still says what it did', async (start, stop, said) => {
  const app = await openWorkspace();
  await app.maya.command(start);
  await app.idle();
  await new Promise((resolve) => {
    app.slack.injectFaults((method) =>
      method === 'response_url' ? (resolve() ?? { status: 429 }) : undefined,
    );
    void app.maya.command(stop);
  });
  await app.restart(0, {}, async () => app.slack.injectFaults());
  await app.idle();
  expect(plainText(app.maya.ephemerals().at(-1))).toContain(said);
});

const DAY = 86_400_000;
const makeDue = (app, daysLate = 0) =>
  app.db
    .updateTable('digests')
    .set({ due_at: Date.now() - daysLate * DAY - 1 })
    .execute();
const digests = (app) => app.db.selectFrom('digests').selectAll().execute();
async function untilSent(app) {
  await expect.poll(async () => (await digests(app)).every(({ due_at }) => due_at > Date.now())).toBe(true);
  await app.idle();
}

test('a digest comes by DM once after downtime, not at all when quiet, and can be stopped from itself', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.command('digest #launch weekdays 9am');
  await app.ephemeral(app.maya, '#launch on weekdays at 9:00 (America/New_York)');
  const [{ due_at }] = await digests(app);
  expect(new Date(due_at).toLocaleString('en', { timeZone: 'America/New_York', timeStyle: 'short' })).toMatch(
    /^9:00\sAM/,
  );

  for (const [name, text] of DISCUSSION) await app.slack.as(name).post(text, { channel: channels.launch });
  await makeDue(app, 5);
  await untilSent(app);
  await makeDue(app);
  await untilSent(app);
  const [digest, ...others] = app.posts(app.maya.dmChannel);
  expect([plainText(digest).includes('Atlas'), others, app.posts(channels.launch)]).toEqual([true, [], []]);

  await app.maya.click(digest, 'Stop this digest');
  await app.ephemeral(app.maya, 'Stopped 1 digest');
  expect(await digests(app)).toEqual([]);
});

test('a late digest with a focus is not repeated by the next', async () => {
  const line = { kind: 'topic', title: '', passages: [1], steps: ['Atlas 2.0 needs a launch date.'] };
  const app = await openWorkspace({ script: [JSON.stringify({ lines: [line] })] });
  await app.maya.command('digest #launch daily --focus Android');
  await app.idle();
  for (const [name, text] of DISCUSSION) await app.slack.as(name).post(text, { channel: channels.launch });
  for (const daysLate of [0.5, 0]) {
    await makeDue(app, daysLate);
    await untilSent(app);
  }
  expect(app.posts(app.maya.dmChannel).map(plainText)).toEqual([expect.stringContaining('Focus: Android')]);
});

test('a digest ends when its reader has left the channel, and none starts for a non-member', async () => {
  const app = await openWorkspace({ script: null });
  const channel = channels.privateForSome;
  await app.theo.command('digest #hiring daily');
  await app.maya.command('digest', { channel });
  await app.idle();
  expect((await digests(app)).map(({ user_id }) => user_id)).toEqual([app.maya.id]);

  await app.maya.leave(channel);
  await app.slack.as('priya').post(ferry(), { channel });
  await makeDue(app);
  await app.post('stopped one of your digests', app.maya.dmChannel);
  expect([await digests(app), app.cards(app.maya.dmChannel)]).toEqual([[], []]);
});

test('Home lists a person’s digests, which it can stop, and only the watched channels that they are in', async () => {
  const app = await openWorkspace();
  await app.maya.command('watch --lang ja', { channel: channels.privateForSome });
  await app.maya.command('digest mondays 8am');
  await app.idle();
  await Promise.all([app.maya.openHome(), app.theo.openHome()]);
  const home = await app.slack.waitFor(app.maya.home);
  expect(plainText(home)).toMatch(/#general +every Monday at 8:00.*#hiring +--lang ja/s);
  expect(plainText(await app.slack.waitFor(app.theo.home))).not.toContain('hiring');
  await app.maya.click(home, 'Stop this digest');
  await app.slack.waitFor(() => !labels(app.maya.home()).includes('Stop this digest'));
});
