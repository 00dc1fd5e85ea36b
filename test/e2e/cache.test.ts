import { expect, test } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_STEPS, ferry } from '../support/ferry.ts';
import { chainReply, endOfStep, gate } from '../support/model-server.ts';
import { htmlOf } from '../support/site.ts';
import { GOOD, openWorkspace, summaryOf } from './harness.ts';

test('a repeat costs no model call, but a changed page or length does', async () => {
  const app = await openWorkspace();
  async function callsAfter(text) {
    await app.maya.command(text);
    await app.idle();
    return app.model.requests.length;
  }
  const link = `${app.site.url}/ferry`;
  expect(await callsAfter(link)).toBe(2);
  expect(await callsAfter(`${link} --step 5`)).toBe(2);
  expect(await callsAfter(`${link} --words 60`)).toBe(4);
  app.site.pages['/ferry'] = htmlOf(
    `${ferry()}\n\nThe café has since opened, and serves soup to the crew every day.`,
  );
  expect(await callsAfter(link)).toBe(6);
});

test('a short ladder that the model had every chance to mend is cached too', async () => {
  const app = await openWorkspace({
    script: [chainReply([0, 1, 2, 2, 2].map((index) => FERRY_STEPS[index]))],
  });
  await app.maya.command(ferry());
  await app.idle();
  const calls = app.model.requests.length;
  await app.theo.command(ferry());
  await app.card(channels.general, 2);
  expect(app.model.requests).toHaveLength(calls);
});

test('simultaneous requests share one chain, and all see step 3 early', async () => {
  const rest = gate();
  const app = await openWorkspace({
    script: [{ text: GOOD, hold: { at: endOfStep(FERRY_STEPS, 3), until: rest.until } }],
  });
  await Promise.all([app.maya, app.theo, app.yuki].map((person) => person.command(ferry())));
  await app.slack.waitFor(
    () => app.posts().filter((post) => plainText(post).includes(summaryOf(3))).length === 3,
  );
  rest.release();
  await app.card(channels.general, 3);
  expect(app.model.requests).toHaveLength(2);
});

test('a cached chain brings no link or visibility from the request that wrote it', async () => {
  const app = await openWorkspace();
  app.site.pages['/secret-token'] = app.site.pages['/ferry'];
  await app.maya.command(`--private ${app.site.url}/secret-token`);
  await app.idle();
  await app.theo.command(`${app.site.url}/ferry`);
  expect(JSON.stringify(await app.card())).not.toContain('secret-token');
  expect(app.model.requests).toHaveLength(2);
});
