import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { JAPANESE_TEXT } from '../../src/sandbox/page/samples.ts';
import { channels, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_STEPS, FERRY_TITLE, ferry } from '../support/ferry.ts';
import { storeAsFormat0001 } from '../support/formats.ts';
import { endOfStep, gate } from '../support/model-server.ts';
import { htmlOf } from '../support/site.ts';
import { GOOD, once, openWorkspace, summaryOf } from './harness.ts';

async function withCard(options) {
  const app = await openWorkspace(options);
  await app.maya.command(ferry());
  const card = await app.card();
  await app.idle();
  return { app, card };
}

test('the buttons walk all five steps after a restart, without the model', async () => {
  const { app, card } = await withCard();
  await app.restart();
  const walk = async (label, step) => {
    await app.maya.click(app.slack.current(card), label);
    return labels(await app.showing(card, summaryOf(step))).join();
  };
  await walk('Denser', 4);
  expect(await walk('Denser', 5)).not.toContain('Denser');
  for (const step of [4, 3, 2]) await walk('Sparser', step);
  expect(await walk('Sparser', 1)).not.toContain('Sparser');
  expect(app.model.requests).toHaveLength(2);
});

test('a double click moves one step', async () => {
  const { app, card } = await withCard();
  await Promise.all([app.maya.click(card, 'Denser'), app.maya.click(card, 'Denser')]);
  await app.restart();
  expect(plainText(app.slack.current(card))).toContain(summaryOf(4));
});

test('a click whose reply had to wait does not undo a later one', async () => {
  const { app, card } = await withCard();
  await app.ephemeral(app.maya, 'On it');
  app.slack.injectFaults(once('response_url', { status: 429 }));
  await app.maya.click(card, 'Denser');
  await app.maya.click(card, 'Sparser');
  await app.restart();
  expect(plainText(app.slack.current(card))).toContain(summaryOf(2));
});

test('anyone else gets a private copy in their own language, with its own buttons', async () => {
  const { app, card } = await withCard();
  await app.yuki.click(card, 'Denser');
  const copy = await app.ephemeral(app.yuki, summaryOf(4));
  expect(copy.thread_ts).toBe(card.thread_ts);
  await app.yuki.click(copy, 'くわしく');
  await app.showing(copy, summaryOf(5));
  expect(app.slack.current(card)).toBe(card);
});

test('Sources shows a paste’s sentences to the requester alone', async () => {
  const { app, card } = await withCard();
  await app.maya.click(card, 'Sources');
  await app.ephemeral(app.maya, 'The Harbor Authority paid $24 million for the boat and its charging tower.');
  await app.theo.click(card, 'Sources');
  await app.ephemeral(app.theo, 'only the person who asked');
});

test('Sources is closed to others for a private host, and open for text that the channel saw', async () => {
  const app = await openWorkspace();
  await app.maya.post(`@cod ${app.site.url}/ferry`);
  await app.theo.click(await app.card(), 'Sources');
  await app.ephemeral(app.theo, 'only the person who asked');

  await app.maya.post(`@cod ${ferry()}`);
  await app.theo.click(await app.card(channels.general, 2), 'Sources');
  await app.ephemeral(app.theo, 'charging tower');
});

test('the requester alone can delete the card, its parent, its votes and what was stored', async () => {
  const { app, card } = await withCard();
  await app.theo.click(card, 'Best version');
  await app.theo.click(card, 'Delete');
  await app.ephemeral(app.theo, 'Only the person who asked');

  await app.maya.click(card, 'Delete');
  await app.idle();
  expect(app.slack.messages()).toEqual([]);
  expect(JSON.stringify(await app.rows())).not.toMatch(/Alden|Kestrel/);
  expect(await app.db.selectFrom('votes').selectAll().execute()).toEqual([]);

  await app.maya.command(ferry());
  await app.card();
  expect(app.model.requests).toHaveLength(4);
});

test('a card that came through a response URL can be deleted too', async () => {
  const app = await openWorkspace();
  await app.maya.command(ferry(), { channel: channels.peopleDm });
  await app.maya.click(await app.card(channels.peopleDm), 'Delete');
  await expect.poll(() => app.posts(channels.peopleDm)).toEqual([]);
});

test('Home shows recent summaries, and one changeable vote a person beside the paper’s', async () => {
  const { app, card } = await withCard();
  await app.theo.click(card, 'Best version');
  await app.maya.click(card, 'Best version');
  await app.maya.click(card, 'Denser');
  await app.maya.click(await app.showing(card, summaryOf(4)), 'Best version');
  await Promise.all([app.maya.openHome(), app.theo.openHome()]);

  const home = plainText(await app.slack.waitFor(app.maya.home));
  expect(home).toContain('Step 3: team 50% (1) · paper 23%');
  expect(home).toContain('Step 4: team 50% (1)');
  expect(home).toContain(FERRY_TITLE);
  expect(plainText(await app.slack.waitFor(app.theo.home))).not.toContain(FERRY_TITLE);
});

test('an option wins over a person’s default, which wins over the workspace’s', async () => {
  const app = await openWorkspace({ settings: { COD_LANG: 'de' } });
  await app.maya.openHome();
  const home = await app.slack.waitFor(app.maya.home);
  await app.maya.click(home, 'Step 5');
  await app.maya.click(home, 'French');
  async function ask(person, options) {
    const calls = app.model.requests.length;
    await person.command(`${options} ${ferry()}`);
    await app.idle();
    return [
      app.model.requests[calls].prompt.match(/French|German|Italian/)[0],
      plainText(app.cards().at(-1)).match(/Density \d/)[0],
    ];
  }
  expect(await ask(app.theo, '')).toEqual(['German', 'Density 3']);
  expect(await ask(app.maya, '')).toEqual(['French', 'Density 5']);
  expect(await ask(app.maya, '--lang it --step 2')).toEqual(['Italian', 'Density 2']);
});

const heldAtStep3 = (until) => [{ text: GOOD, hold: { at: endOfStep(FERRY_STEPS, 3), until } }];

test('a click for a step that is not written yet shows it when it is, to the asker or in a copy', async () => {
  const rest = gate();
  const app = await openWorkspace({ script: heldAtStep3(rest.until), sandbox: { rateLimits: true } });
  await app.maya.command(ferry());
  const card = await app.post(summaryOf(3));
  await Promise.all([app.maya.click(card, 'Denser'), app.theo.click(card, 'Denser')]);
  await app.showing(card, 'Writing step 4');
  rest.release();
  expect(plainText(await app.card())).toContain(summaryOf(4));
  await app.ephemeral(app.theo, summaryOf(4));
});

test('an edit that was on its way before a click does not undo it, and an early vote counts', async () => {
  const rest = gate();
  const app = await openWorkspace({ script: heldAtStep3(rest.until) });
  await app.maya.command(ferry());
  const card = await app.post(summaryOf(3));
  await app.theo.click(card, 'Best version');
  const sent = gate();
  app.slack.injectFaults(once('chat.update', { delayMs: 1000 }, () => sent.release() ?? true));
  rest.release();
  await sent.until;
  await app.maya.click(card, 'Sparser');
  await app.idle();
  expect(plainText(await app.card())).toContain(summaryOf(2));

  await app.theo.click(await app.card(), 'Best version');
  expect(await app.db.selectFrom('votes').select('step').execute()).toEqual([{ step: 2 }]);
});

test('Sources and a vote on a private copy are answered in its thread', async () => {
  const app = await openWorkspace();
  const root = await app.maya.post(`@cod ${ferry()}`);
  await app.theo.click(await app.card(), 'Denser');
  const copy = await app.ephemeral(app.theo, summaryOf(4));
  await app.theo.click(copy, 'Sources');
  await app.theo.click(copy, 'Best version');
  for (const words of ['behind step 4', 'has your vote'])
    expect((await app.ephemeral(app.theo, words)).thread_ts).toBe(root.ts);
});

test('Sources links each quotation to its words on the page', async () => {
  const app = await openWorkspace();
  await app.maya.command(`${app.site.url}/ferry`);
  await app.maya.click(await app.card(), 'Sources');
  expect(JSON.stringify(await app.ephemeral(app.maya, 'on the page'))).toContain(
    '/ferry#:~:text=The%20Harbor%20Authority%20paid',
  );
});

test.skipIf(process.env.POSTGRES_UNDER_TEST)(
  'what is deleted is gone from every file, names of links included',
  async () => {
    const app = await openWorkspace();
    for (const page of ['/2', '/3']) app.site.pages[page] = htmlOf(JAPANESE_TEXT);
    await app.maya.command(ferry());
    await app.maya.command(
      `${['/ferry', '/2', '/3', '/left-out'].map((page) => app.site.url + page).join(' ')} --focus "pensions"`,
    );
    await app.idle();
    for (const card of app.posts().filter((post) => labels(post).includes('Delete')))
      await app.maya.click(card, 'Delete');
    await app.idle();
    await app.restart();
    const folder = app.environment.COD_DATA_DIR;
    for (const name of readdirSync(folder))
      expect([
        name,
        /Kestrel|car deck|left-out|pensions/.exec(readFileSync(join(folder, name), 'latin1'))?.[0],
      ]).toEqual([name, undefined]);
  },
);

test('a card posted with format 0001 keeps its buttons, votes and Sources', async () => {
  const { app, card } = await withCard();
  const [{ id, places }] = await app.rows();
  await app.restart(undefined, {}, () =>
    storeAsFormat0001(app.db, { id, places, workspace: 'T0SANDBOX', user: 'U0MAYA' }),
  );

  await app.maya.click(card, 'Sources');
  await app.ephemeral(app.maya, 'It sails at six.');
  await app.maya.click(card, 'Sparser');
  await app.maya.click(await app.showing(card, 'Kestrel sails daily.'), 'Best version');
  expect(await app.db.selectFrom('votes').select(['chain_id', 'step']).execute()).toEqual([
    { chain_id: 'c', step: 2 },
  ]);
});
