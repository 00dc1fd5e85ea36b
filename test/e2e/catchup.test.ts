import { expect, test } from 'vitest';
import { channels, exampleWeek, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { botDm } from '../../src/sandbox/workspace/directory.ts';
import { openWorkspace } from './harness.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const inLaunch = { channel: channels.launch };
const ago = (ms) => Date.now() - ms;

async function open(options = {}, seeds = exampleWeek(Date.now())) {
  const app = await openWorkspace({ script: null, ...options });
  app.slack.seed(channels.launch, seeds);
  const dm = botDm(app.maya.id);
  const calls = [];
  app.slack.injectFaults((method) => void calls.push(method));
  return { ...app, dm, calls, recap: (count = 1) => app.card(dm, count) };
}

const linksIn = (message) =>
  [...JSON.stringify(message.blocks).matchAll(/\/archives\/\w+\/p(\d+)/g)].map(([, ts]) => ts);

test('a week comes by DM alone: what waits on the asker, topics, alerts and what was left out', async () => {
  const app = await open();
  await app.maya.command('last 7 days', inLaunch);
  const card = await app.recap();
  const text = plainText(card);
  expect(text).toMatch(/^#launch · .*For you.*approval for the \$2,400.*Topics.*From apps.*Left out/s);
  expect(text).toContain('Change of plan: the Glasshouse is off');
  expect(text).not.toMatch(/going with the Glasshouse|has joined/);
  expect(text).toMatch(/deploybot ×6/i);
  expect(app.posts(channels.launch)).toEqual([]);

  const roots = app.slack.messages(channels.launch);
  const real = roots
    .flatMap((root) => [root, ...app.slack.replies(root)])
    .map(({ ts }) => ts.replace('.', ''));
  expect(linksIn(card).length).toBeGreaterThan(10);
  expect(real).toEqual(expect.arrayContaining(linksIn(card)));

  await app.maya.click(card, 'Denser ▶');
  expect(plainText(await app.showing(card, 'Density 4 of 5')).length).toBeGreaterThan(text.length);
  await app.maya.click(app.slack.current(card), 'Sources');
  await app.ephemeral(app.maya, 'behind step 4');
});

test('the default is a day, new replies in old threads included, and then runs from there though the card is deleted', async () => {
  const app = await open({}, [
    {
      by: 'theo',
      at: ago(20 * DAY),
      text: 'Who can renew the certificate?',
      replies: [
        { by: 'gil', at: ago(19 * DAY), text: 'Perhaps next month.' },
        { by: 'priya', at: ago(HOUR), text: 'I have renewed it until 2029.' },
      ],
    },
    { by: 'theo', at: ago(25 * HOUR), text: 'The printer is jammed.' },
  ]);
  await app.maya.post('@cod catch me up', inLaunch);
  const card = await app.recap();
  expect(plainText(card)).toMatch(/renew the certificate.*renewed it until 2029.*1 message ·/s);
  expect(plainText(card)).not.toMatch(/printer|next month/);

  await app.idle();
  await app.maya.click(card, 'Delete');
  await app.slack.waitFor(() => app.posts(app.dm).length === 0);
  await app.maya.command('catchup', inLaunch);
  expect(labels(await app.post('Nothing new was posted', app.dm))).not.toContain('Sources');

  await app.theo.post('The lift is working again.', inLaunch);
  await app.maya.command('#launch');
  expect(plainText(await app.recap())).toMatch(/^(?!.*2029).*The lift is working/s);
});

test('“yesterday” is on the asker’s clock', async () => {
  const midnight = Math.floor((Date.now() + 9 * HOUR) / DAY) * DAY - 9 * HOUR;
  const app = await open({}, [
    { by: 'theo', at: midnight - DAY - MINUTE, text: 'Too early.' },
    {
      by: 'theo',
      at: midnight - DAY + MINUTE,
      text: 'Just inside.',
      replies: [{ by: 'gil', at: midnight + 1, text: 'Too late.' }],
    },
  ]);
  await app.yuki.command('昨日のまとめ', inLaunch);
  const text = plainText(await app.card(botDm(app.yuki.id)));
  expect(text).toMatch(/主な話題.*Just inside\. →.*\s0:01/s);
  expect(text).not.toContain('Too');
});

test('whoever isn’t in a channel learns nothing of it, not even whether it exists', async () => {
  const app = await open();
  app.slack.seed(channels.privateForSome, [
    { by: 'priya', at: ago(HOUR), text: 'We are making Ann an offer.' },
  ]);
  const gil = app.slack.as('gil');
  const asked = ['#hiring', '#leads', '#general', '#random', '#nowhere'];
  for (const name of asked) await gil.command(`catchup ${name}`, inLaunch);
  await app.idle();
  const answers = () =>
    gil
      .ephemerals()
      .map(plainText)
      .filter((text) => text.startsWith('⚠'));
  await app.slack.waitFor(() => answers().length === asked.length);
  expect(new Set(answers()).size).toBe(1);
  expect(answers()[0]).toContain('you and I are both in');
  expect(app.posts(botDm(gil.id))).toEqual([]);
  expect(app.calls).not.toContain('conversations.history');
});

test('membership is checked again for a follow-up', async () => {
  const app = await open();
  await app.maya.dm('catch me up on #launch this past week');
  const card = await app.recap();
  await app.maya.leave(channels.launch);
  await app.maya.dm('shorter');
  await app.ephemeral(app.maya, 'aren’t a member');
  expect(app.cards(app.dm).map(({ ts }) => ts)).toEqual([card.ts]);
});

test.each([
  ['catchup since the offsite', channels.launch, 'can’t read “since the offsite”'],
  ['catchup last 6 months', channels.launch, '90 days at most'],
  ['catchup #launch #general', channels.launch, 'Name one channel'],
  ['catchup', channels.peopleDm, 'Name one channel'],
  ['catchup', channels.publicWithoutBot, 'Type /invite @cod'],
  ['catchup', channels.privateWithoutBot, 'Type /invite @cod'],
])('/cod %s in %s gets a private error', async (text, channel, words) => {
  const app = await open();
  await app.maya.command(text, { channel });
  await app.ephemeral(app.maya, words);
  expect([...app.posts(channel), ...app.posts(app.dm)]).toEqual([]);
});

test('an app from the old manifest says which scopes to add', async () => {
  const scopes = [
    'app_mentions:read',
    'channels:history',
    'chat:write',
    'commands',
    'im:history',
    'im:write',
    'users:read',
  ];
  const app = await open({ sandbox: { scopes } });
  await app.maya.command('catchup', inLaunch);
  await app.ephemeral(app.maya, 'lacks the channels:read, groups:read permission');
});

test('a follow-up covers the same period, and a model gets the language and the focus', async () => {
  const line = (steps) => JSON.stringify({ lines: [{ kind: 'topic', title: '', passages: [1], steps }] });
  const script = ({ prompt }) =>
    line([prompt.includes('in Japanese') ? '請求書に統一します。' : 'The portal opens soon.']);
  const app = await open({ script });
  await app.maya.command('catchup 7d --focus "the venue" --step 5', inLaunch);
  const card = await app.recap();
  expect(plainText(card)).toMatch(/The portal opens soon.*Focus: the venue.*Density 5 of 5/s);
  await app.theo.post('Posted after the recap.', inLaunch);

  await app.maya.post('in Japanese', { channel: app.dm, thread: card });
  const again = plainText(await app.recap(2));
  expect(again).toContain('請求書に統一します。');
  expect(again.split('\n')[0]).toBe(plainText(card).split('\n')[0]);
  const prompts = app.model.requests
    .map(({ prompt }) => prompt)
    .filter((text) => text.includes('Catch the reader up'));
  expect(prompts[1]).toMatch(/Where should we hold.*<focus>\nthe venue/s);
  expect(prompts[1]).not.toContain('Posted after');
});

test('“shorter” shortens excerpts, and a period alone goes on in the same channel', async () => {
  const app = await open();
  await app.maya.command('1w', inLaunch);
  const { length } = plainText(await app.recap());
  await app.maya.dm('shorter');
  expect(plainText(await app.recap(2)).length).toBeLessThan(length * 0.9);
  await app.maya.dm('last 2 hours');
  expect(plainText(await app.recap(3))).toMatch(/^#launch(?!.*Glasshouse).*second run/s);
});

test('a question under a recap is answered from its period', async () => {
  const app = await open();
  await app.maya.command('last 7 days', inLaunch);
  const card = await app.recap();
  await app.maya.post('Why were the yen invoices off?', { channel: app.dm, thread: card });
  await app.post('rounds the tax on each line', app.dm);
});

const threads = (count) =>
  Array.from({ length: count }, (_, at) => ({
    by: `Person ${at}`,
    at: ago(2 * HOUR) + at * MINUTE,
    text: `Shall we order part ${at} from the usual supplier, or ask for another quote first?`,
    replies: [{ by: `Helper ${at}`, at: ago(HOUR) + at, text: `Order part ${at} now.` }],
  }));

test('with many threads and people it shows progress, meets no rate limit, and gives way to others', async () => {
  const app = await open({ sandbox: { rateLimits: true }, settings: { COD_CONCURRENCY: '2' } }, threads(60));
  const [thread] = app.slack.seed(channels.general, [
    {
      by: 'theo',
      at: ago(HOUR),
      text: 'Where to?',
      replies: exampleWeek(Date.now())
        .slice(0, 1)
        .map((seed) => ({ ...seed, at: ago(MINUTE) })),
    },
  ]);
  await app.maya.command('catchup', inLaunch);
  await app.post('Reading threads', app.dm);
  await app.theo.post('@cod thread', { thread });
  await app.card();
  expect(app.cards(app.dm)).toEqual([]);

  // One of these holds the other place, and with the second waiting for a turn, it stops waiting for Slack.
  app.site.pages['/silent'] = null;
  for (const person of [app.theo, app.yuki]) await person.command(`${app.site.url}/silent`);
  const text = plainText(await app.recap());
  expect(text).toMatch(/Helper \d+: Order part.*The replies in \d\d threads weren’t read/s);
  expect(app.calls.filter((method) => method === 'conversations.replies').length).toBeLessThan(25);
  expect(app.calls.filter((method) => method === 'users.info').length).toBeLessThan(10);
}, 60_000);

test('after a 429 it waits as told, and loses no thread', async () => {
  const app = await open({}, threads(3));
  let refused = 0;
  app.slack.injectFaults((method) =>
    method === 'conversations.replies' && refused++ < 2 ? { status: 429 } : undefined,
  );
  await app.maya.command('catchup', inLaunch);
  expect(plainText(await app.recap())).toContain('6 messages');
});

test('5,000 long messages over 30 days fit one card', async () => {
  const seeds = Array.from({ length: 5000 }, (_, at) => ({
    by: `Person ${at % 40}`,
    at: ago(30 * DAY) + (at + 1) * 8 * MINUTE,
    text: `${at % 500 === 0 ? '@maya ' : ''}Batch ${at} of "Order${at >> 6}" ${'is ready & waiting, '.repeat(12)}`,
  }));
  const app = await open({}, seeds);
  await app.maya.command('catchup last 31 days --step 5', inLaunch);
  const text = plainText(await app.recap());
  expect(text).toMatch(/5 more messages for you.*5,000 messages · 40 people/s);
  expect(text).not.toContain('⚠');
}, 90_000);

test('past 10,000 messages the latest are read, and the card says so', async () => {
  const seeds = Array.from({ length: 10_020 }, (_, at) => ({
    by: 'theo',
    at: ago(5 * HOUR) + at * 1000,
    text: `Item ${at}`,
  }));
  const app = await open({}, seeds);
  await app.maya.command('catchup', inLaunch);
  expect(plainText(await app.recap())).toMatch(/Item 20\b.*at most 10,000 messages.*10,000 messages ·/s);
}, 90_000);

test('asking about an earlier period doesn’t move the default back', async () => {
  const app = await open({}, [{ by: 'theo', at: ago(1000), text: 'The lift is working again.' }]);
  for (const text of ['catchup', 'catchup yesterday', 'catchup']) {
    await app.maya.command(text, inLaunch);
    await app.idle();
  }
  expect(app.posts(app.dm).map(plainText).at(-1)).toContain('Nothing new');
});

test('catching up on the last hour leaves the rest of the day unread', async () => {
  const app = await open();
  await app.maya.command('catchup 1h', inLaunch);
  expect(plainText(await app.recap())).not.toContain('$2,400');
  await app.idle();
  await app.maya.command('catchup', inLaunch);
  expect(plainText(await app.recap(2))).toContain('$2,400');
});

test('after a recap, a question that is only a period gets a recap of that period', async () => {
  const app = await open();
  await app.maya.command('catchup 1h', inLaunch);
  await app.recap();
  await app.idle();
  await app.maya.dm('what about the last 7 days?');
  expect(plainText(await app.recap(2))).toMatch(/^#launch · .*Change of plan/s);
});

test('a mention sets a digest up, as the command does', async () => {
  const app = await open();
  await app.maya.post('@cod digest weekdays 9am please', inLaunch);
  await app.idle();
  expect(await app.db.selectFrom('digests').select('channel').execute()).toEqual([inLaunch]);
  expect(app.posts(channels.launch)).toEqual([]);
  await app.ephemeral(app.maya, 'digest');
});
