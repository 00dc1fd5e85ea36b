import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_TITLE, ferry } from '../support/ferry.ts';
import { openWorkspace } from './harness.ts';

const MESSAGES = JSON.parse(readFileSync(new URL('fixtures/slack-messages.json', import.meta.url), 'utf8'));
const PARAGRAPHS = ferry().split('\n\n');
const canvas = {
  kind: 'canvas',
  name: 'Ferry notes',
  html: PARAGRAPHS.map((text) => `<p>${text}</p>`).join(''),
};
const firstPrompt = async (app) => {
  await app.idle();
  return app.model.requests[0].prompt;
};

test('a thread is read as it is seen: tables, apps’ blocks and fields, and nothing that is struck out', async () => {
  const app = await openWorkspace();
  const root = await app.theo.post(MESSAGES['pasted-table'].text, { fields: MESSAGES['pasted-table'] });
  await app.slack.postAsApp(MESSAGES['alert-blocks'], { thread: root });
  await app.slack.postAsApp(
    { attachments: [{ fields: [{ title: 'Severity', value: '~low~ high' }] }] },
    { thread: root },
  );
  await app.maya.post('The fee is ~90~ 75 pounds for ~5 to ~10 boats:\n1. pay\n2. moor', { thread: root });
  await app.maya.post('@cod thread', { thread: root });
  const prompt = await firstPrompt(app);
  expect(prompt).toContain('Norrey pontoon | 1,275 pounds');
  expect(prompt).toMatch(/Monitor, .*Ticket service is down\s+The database on Kestrel/);
  expect(prompt).toContain('Severity: high');
  expect(prompt).toMatch(/The fee is +75 pounds for ~5 to ~10 boats:\s+1\. pay\s+2\. moor/);
});

test('a command’s struck words are not read', async () => {
  const app = await openWorkspace();
  await app.maya.command(ferry().replace('340 passengers', '~999~ *340* passengers'));
  expect(await firstPrompt(app)).toContain('carries 340 passengers');
});

test.each(['canvas', 'huddleNotes'])('a %s is read, attached or linked', async (kind) => {
  const app = await openWorkspace();
  const { files } = await app.maya.post('@cod', { files: [{ ...canvas, kind }] });
  expect(plainText(await app.card())).toContain('Ferry notes');
  expect(await firstPrompt(app)).toContain('Halvorsen Marine');
  await app.theo.command(files[0].permalink);
  await app.card(channels.general, 2);
});

test('a link to a file is refused outside the conversations that it was shared in', async () => {
  const app = await openWorkspace();
  const file = { name: 'offer.txt', content: ferry() };
  const { files } = await app.maya.post('', { files: [file], channel: channels.privateForSome });
  await app.theo.dm(files[0].permalink);
  await app.post('never carry content', app.theo.dmChannel);
  expect(app.model.requests).toEqual([]);
});

test('a file that the bot cannot see gets the true reason', async () => {
  const app = await openWorkspace();
  await app.maya.shortcut(await app.theo.post('', { files: [canvas], channel: channels.peopleDm }));
  await app.ephemeral(app.maya, 'wasn’t shared in any conversation that I’m in');
});

test('a Drive or deleted file never displaces readable text', async () => {
  const app = await openWorkspace();
  const message = await app.theo.post(ferry(), {
    files: [
      { kind: 'drive', name: 'Plan' },
      { name: 'old.txt', content: 'x' },
    ],
  });
  app.slack.deleteFile(message.files[1]);
  await app.maya.shortcut(app.slack.current(message));
  expect(plainText(await app.card())).toContain(FERRY_TITLE);
  await app.idle();
  expect(app.posts()).toHaveLength(1);
});

test('a clip is read from its transcript once Slack has made it, and its sources have times', async () => {
  const app = await openWorkspace();
  const clip = { kind: 'clip', name: 'standup.m4a', lines: PARAGRAPHS, processing: true };
  const { files } = await app.maya.post('@cod', { files: [clip] });
  await app.post('Reading');
  app.slack.finishTranscript(files[0]);
  await app.maya.click(await app.card(), 'Sources');
  expect(plainText(await app.ephemeral(app.maya, '$24 million'))).toMatch(/ · 0:\d\d/);
});

test('a clip without a transcript says so', async () => {
  const app = await openWorkspace();
  await app.maya.post('@cod', { files: [{ kind: 'clip', name: 'demo.mp4' }] });
  await app.post('no transcript');
});
