import { expect, test } from 'vitest';
import { JAPANESE_TEXT } from '../../src/sandbox/page/samples.ts';
import { channels, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_STEPS, FERRY_TITLE, ferry } from '../support/ferry.ts';
import { chainReply, endOfStep, gate } from '../support/model-server.ts';
import { htmlOf } from '../support/site.ts';
import { GOOD, openWorkspace, summaryOf } from './harness.ts';

const bold = (card) =>
  card.blocks[0].elements[0].elements.filter((leaf) => leaf.style?.bold).map((leaf) => leaf.text);

test.each([
  ['Socket Mode', false],
  ['HTTP mode', true],
])('in %s, /cod gives a private acknowledgement, a parent and step 3 in its thread', async (_, http) => {
  const app = await openWorkspace({ http });
  await app.maya.command(ferry());
  const card = await app.card();

  await app.ephemeral(app.maya, 'On it');
  const [parent] = app.slack.messages();
  expect(plainText(parent)).toBe(`@Maya asked for a summary of ${FERRY_TITLE}`);
  expect(card.thread_ts).toBe(parent.ts);
  expect(plainText(card)).toContain(summaryOf(3));
  expect(plainText(card)).toMatch(/●●●○○ {2}Density 3 of 5 · \d+ entities in 54 words · 2 min read/);
  expect(bold(card).join()).toMatch(/Harbor Authority.*24 million/);
  expect(bold(card)).not.toContain('Kestrel');
  expect(app.model.requests).toHaveLength(2);
});

test('the card goes from placeholder through steps 1 and 2 to step 3, which has buttons at once', async () => {
  const rest = gate();
  const pace = { firstTokenMs: 2500, tokensPerSecond: 150 };
  const app = await openWorkspace({
    script: [{ text: GOOD, pace, hold: { at: endOfStep(FERRY_STEPS, 3), until: rest.until } }],
  });
  await app.maya.command(ferry());

  const card = await app.post('Writing the summary');
  await app.showing(card, 'Making it denser');
  expect(labels(await app.showing(card, summaryOf(3))).join()).toMatch(/Sparser,Denser.*Sources/);
  expect((await app.summaries())[0].chain).toContain(summaryOf(3));
  rest.release();
  expect((await app.card()).ts).toBe(card.ts);
});

test('an ungrounded step is never shown as progress, and is flagged if it stays', async () => {
  const steps = FERRY_STEPS.with(0, {
    missing: [],
    summary: summaryOf(1).replace('This article', 'Mayor Zanzibar'),
  });
  const app = await openWorkspace({
    script: [{ text: chainReply(steps), pace: { firstTokenMs: 500, tokensPerSecond: 400 } }],
  });
  const seen = [];
  app.slack.onChange(({ message }) => seen.push(plainText(message)));
  await app.maya.command(`--step 1 ${ferry()}`);
  const card = await app.card();
  expect(seen.filter((text) => text.includes('Zanzibar'))).toSatisfy((texts) =>
    texts.every((text) => text.includes('Not found in the source')),
  );
  expect(plainText(card)).toMatch(/Not found in the source: .*Zanzibar/);
});

test('a link is fetched at its address, decoded, whatever its label says', async () => {
  const app = await openWorkspace();
  app.site.pages['/?a=0&b=1'] = htmlOf(ferry());
  await app.maya.command(`have a look: [another.example](${app.site.url}/?a=0&b=1)`);
  const [title] = (await app.card()).blocks[0].elements[0].elements;
  expect(title).toMatchObject({ type: 'link', url: `${app.site.url}/?a=0&b=1`, text: FERRY_TITLE });
});

test('several links get a card each, up to three, and the rest are named', async () => {
  const app = await openWorkspace();
  const paths = ['/1', '/2', '/3', '/4'];
  for (const path of paths) app.site.pages[path] = htmlOf(ferry(`Page ${path}`));
  await app.maya.command(paths.map((path) => app.site.url + path).join(' '));
  await app.card(channels.general, 3);
  await app.idle();
  expect(
    app
      .cards()
      .map((card) => plainText(card).split('\n')[0])
      .sort(),
  ).toEqual(['Page /1', 'Page /2', 'Page /3']);
  expect(app.cards().filter((card) => plainText(card).includes(`Left out: ${app.site.url}/4`))).toHaveLength(
    1,
  );
});

test('a public channel that the bot has not joined still gets a threaded card', async () => {
  const app = await openWorkspace();
  await app.maya.command(ferry(), { channel: channels.publicWithoutBot });
  expect((await app.card(channels.publicWithoutBot)).thread_ts).toBeDefined();
});

test.each(['privateWithoutBot', 'peopleDm'])(
  'where the bot cannot post (%s), a finished card with working buttons arrives',
  async (name) => {
    const app = await openWorkspace();
    await app.maya.command(ferry(), { channel: channels[name] });
    const card = await app.card(channels[name]);
    expect(app.posts(channels[name])).toEqual([card]);
    await app.maya.click(card, 'Denser');
    await app.showing(card, summaryOf(4));
  },
);

test('when the response URL has expired too, the card comes by DM', async () => {
  const app = await openWorkspace();
  app.slack.injectFaults((method) => (method === 'response_url' ? { error: 'expired_url' } : undefined));
  await app.maya.command(ferry(), { channel: channels.privateWithoutBot });
  expect(plainText(await app.card(app.maya.dmChannel))).toContain(summaryOf(3));
});

test('--private posts nothing in the channel', async () => {
  const app = await openWorkspace();
  await app.maya.command(`${app.site.url}/ferry —private`);
  await app.card(app.maya.dmChannel);
  await app.idle();
  expect(app.slack.messages()).toEqual([]);
});

test('--lang and --words reach the model', async () => {
  const app = await openWorkspace();
  await app.maya.command(`${app.site.url}/ferry --words 50 --lang fr`);
  await app.idle();
  expect(app.model.requests[0].prompt).toMatch(/\b50 words/);
  expect(app.model.requests[0].prompt).toContain('French');
});

test.each(['', 'help'])('/cod %s gives private help', async (text) => {
  const app = await openWorkspace();
  await app.maya.command(text);
  await app.ephemeral(app.maya, '--private');
  expect(app.slack.messages()).toEqual([]);
});

test('without a model, a Japanese speaker gets a Japanese card that names the extractive writer', async () => {
  const app = await openWorkspace({ script: null });
  await app.yuki.command(JAPANESE_TEXT);
  const card = await app.card();
  expect(plainText(card)).toMatch(/密度 3\/5 · \d+文字に\d+個のエンティティ/);
  expect(plainText(card)).toContain('抽出型');
  expect(plainText(card)).not.toContain('*');
  expect(bold(card).length).toBeGreaterThan(1);
  await app.ephemeral(app.yuki, '承知しました');
});
