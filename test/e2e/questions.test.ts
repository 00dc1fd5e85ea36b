import { expect, test } from 'vitest';
import { DISCUSSION, ENGLISH_TEXT } from '../../src/sandbox/page/samples.ts';
import { channels, labels, plainText } from '../../src/sandbox/sandbox.ts';
import { FERRY_TITLE, ferry } from '../support/ferry.ts';
import { chainReply } from '../support/model-server.ts';
import { GOOD, openWorkspace } from './harness.ts';

const PRICE = 'The Harbor Authority paid $24 million.';
const ANSWER = chainReply([{ missing: [], summary: PRICE }]);
const VERDICT = JSON.stringify({ checks: [{ sentence: 1, passages: [4], faults: [] }] });

const isQuestion = ({ prompt }) => prompt.includes('The question to answer');
const questionPrompts = (app) => app.model.requests.filter(isQuestion).map(({ prompt }) => prompt);
const answering =
  (answer = () => ANSWER) =>
  (request) => {
    if (isQuestion(request)) return answer();
    return request.prompt.includes(`1. ${PRICE}`) ? VERDICT : GOOD;
  };

/** A card for an upload, which the whole channel has seen. */
async function withCard(options) {
  const app = await openWorkspace({ script: answering(), ...options });
  const root = await app.maya.post('@cod', { files: [{ name: 'ferry.md', content: `# ${ferry()}` }] });
  await app.card();
  return { app, thread: root };
}

test('anyone’s question under a card gets an answer with Sources and Delete, which stays off Home', async () => {
  const { app, thread } = await withCard();
  await app.theo.post('@cod how much did it cost?', { thread });
  const answer = await app.card(channels.general, 2);
  expect(plainText(answer)).toContain(`${PRICE}\nFrom “${FERRY_TITLE}”`);
  expect(labels(answer)).toEqual(['Sources', 'Delete']);
  expect(questionPrompts(app)).toEqual([expect.stringContaining('Halvorsen')]);

  await app.maya.click(answer, 'Sources');
  expect(plainText(await app.ephemeral(app.maya, 'behind this answer'))).toContain('its charging tower');
  await Promise.all([app.maya.openHome(), app.theo.openHome()]);
  expect(plainText(await app.slack.waitFor(app.maya.home))).toContain('Your recent summaries');
  expect(plainText(await app.slack.waitFor(app.theo.home))).not.toContain('Your recent summaries');

  await app.theo.click(answer, 'Delete');
  await app.idle();
  expect(app.posts()).toHaveLength(1);
  expect(JSON.stringify(await app.rows())).not.toContain('how much');
});

test('a question follows on from the thread’s, and from a private one only for its asker in private', async () => {
  const { app, thread } = await withCard();
  const ask = async (person, text) => {
    await person.post(`@cod ${text}`, { thread });
    await app.slack.waitFor(() => questionPrompts(app).at(-1)?.includes(text.split('?')[0]));
    await app.idle();
    return questionPrompts(app).at(-1);
  };
  await ask(app.maya, 'how much did it cost?');
  await ask(app.theo, 'could my cousin bid? --private');
  expect(plainText(await app.card(app.theo.dmChannel))).toContain('could my cousin bid?');
  expect(await ask(app.theo, 'by when? --private')).toMatch(/how much did it cost.*my cousin/s);
  for (const [person, text] of [
    [app.theo, 'and who paid?'],
    [app.maya, 'why so much? --private'],
  ]) {
    const prompt = await ask(person, text);
    expect(prompt).toContain('how much did it cost');
    expect(prompt).not.toContain('cousin');
  }
});

test('that the source doesn’t say is said in the question’s language', async () => {
  const { app, thread } = await withCard({ script: answering(() => '{"steps":[],"focusAbsent":true}') });
  await app.theo.post('@cod 船長は誰ですか？', { thread });
  const answer = await app.post('原文には書かれていません。');
  expect(labels(answer)).toEqual(['Delete']);
  expect(plainText(answer)).not.toMatch(/checked/i);
});

test('a failure is shown to the asker alone, and Retry answers in the thread', async () => {
  const replies = [{ text: '{}', pace: { firstTokenMs: 600, tokensPerSecond: 100 } }, ANSWER];
  const { app, thread } = await withCard({ script: answering(() => replies.shift()) });
  await app.theo.post('@cod how much did it cost?', { thread });
  const failure = await app.ephemeral(app.theo, 'no answer that I can use');
  await app.idle();
  expect(app.posts()).toHaveLength(1);
  await app.theo.click(failure, /Retry|Try again/);
  expect(plainText(await app.card(channels.general, 2))).toContain(PRICE);
});

test('about a source that the channel never saw, only the first asker gets an answer, by DM', async () => {
  const app = await openWorkspace({ script: answering() });
  const thread = await app.maya.post(`@cod ${app.site.url}/ferry`);
  await app.card();
  await app.theo.post('@cod how much did it cost?', { thread });
  await app.ephemeral(app.theo, 'only the person who first asked');
  expect([app.site.requests.length, questionPrompts(app)]).toEqual([1, []]);

  await app.maya.post('@cod how much did it cost?', { thread });
  expect(plainText(await app.card(app.maya.dmChannel))).toContain(PRICE);
  await app.maya.dm('and who paid?');
  await app.card(app.maya.dmChannel, 2);
  expect(questionPrompts(app)[1]).toContain('how much did it cost');
  expect(app.posts()).toHaveLength(1);
});

test('a command’s paste is gone, so its asker is told how to ask', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.command(ferry());
  await app.card();
  await app.maya.post('@cod how much did it cost?', { thread: app.slack.messages()[0] });
  await app.ephemeral(app.maya, 'send it to me by DM');
});

test('in a DM, a question is about the last card, and without a model gets the closest passages', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.dm('who built the boat?');
  await app.ephemeral(app.maya, 'can’t find a summary');
  await app.maya.dm(ferry());
  await app.card(app.maya.dmChannel);
  await app.maya.dm('who built the Kestrel?');
  expect(plainText(await app.card(app.maya.dmChannel, 2))).toMatch(/Halvorsen Marine.*closest passages/s);
  await app.maya.dm('is there wifi?');
  await app.post('No passage of the source is close', app.maya.dmChannel);
});

test('among several cards, a question goes to the one that it is about', async () => {
  const { app, thread } = await withCard({ script: null });
  await app.maya.post('@cod', { thread, files: [{ name: 'library.txt', content: ENGLISH_TEXT }] });
  await app.card(channels.general, 2);
  await app.theo.post('@cod who built the Port Alden ferry?', { thread });
  expect(plainText(await app.card(channels.general, 3))).toContain(`From “${FERRY_TITLE}”`);
});

test('someone who has left a channel can’t ask about its thread from their DM', async () => {
  const app = await openWorkspace({ script: null });
  const channel = channels.privateForSome;
  const thread = await app.maya.post(ferry(), { channel });
  await app.maya.post('@cod --private', { channel, thread });
  await app.card(app.maya.dmChannel);
  await app.maya.dm('who built the Kestrel?');
  await app.card(app.maya.dmChannel, 2);
  await app.maya.leave(channel);
  await app.maya.dm('how many passengers does it carry?');
  await app.ephemeral(app.maya, 'member');
  expect(app.cards(app.maya.dmChannel)).toHaveLength(2);
});

test('with no card in the thread, the question is a summary’s focus, and the next one is answered', async () => {
  const app = await openWorkspace({ script: answering() });
  const thread = await app.theo.post(ferry());
  await app.maya.post('@cod how much did the boat cost?', { thread });
  expect(plainText(await app.card())).toMatch(/Focus: .*boat cost.*Density 3/s);
  await app.maya.post('@cod and who paid?', { thread });
  expect(plainText(await app.card(channels.general, 2))).toContain(PRICE);
});

test('without a model, a thread’s card is labelled excerpts, each linked to its message', async () => {
  const app = await openWorkspace({ script: null });
  const [[opener, opening], ...replies] = DISCUSSION;
  const thread = await app.slack.as(opener).post(opening);
  let last;
  for (const [name, text] of replies) last = await app.slack.as(name).post(text, { thread });
  await app.maya.post('@cod thread', { thread });
  const card = await app.card();
  expect(plainText(card)).toContain('Excerpts');
  const lines = plainText({ ...card, blocks: card.blocks.slice(0, 1) }).split(/\n+/);
  const links = card.blocks[0].elements[0].elements.filter(({ type }) => type === 'link');
  expect(links).toHaveLength(lines.filter((line) => line !== '…').length);
  expect(links.at(-1).url).toContain(`p${last.ts.replace('.', '')}`);

  await app.theo.click(card, 'Sources');
  expect(plainText(await app.ephemeral(app.theo, 'behind step'))).not.toContain('No matching sentence');
});

test('the sandbox’s opening card takes a question and an option, even after one that failed', async () => {
  const app = await openWorkspace({ script: null });
  await app.slack.showExample();
  const thread = await app.card();
  expect(plainText(thread).split('\n')[0]).toBe(FERRY_TITLE);

  await app.maya.post('@cod who built the Kestrel?', { thread });
  expect(plainText(await app.card(channels.general, 2))).toContain('Halvorsen Marine');
  await app.maya.post('@cod in Japanese', { thread });
  await app.post('can’t translate');
  await app.maya.post('@cod shorter', { thread });
  expect((await app.card(channels.general, 3)).text.length).toBeLessThan(thread.text.length);
});

test('a question that names a file is answered from that file', async () => {
  const app = await openWorkspace({ script: answering() });
  const files = [
    { name: 'ferry.md', content: `# ${ferry()}` },
    { name: 'copy.md', content: `# ${ferry('Another report')}` },
  ];
  const thread = await app.maya.post('@cod', { files });
  await app.card(channels.general, 2);
  for (const [at, title] of [FERRY_TITLE, 'Another report'].entries()) {
    await app.maya.post(`@cod who paid, in ${files[at].name}?`, { thread });
    expect(plainText(await app.card(channels.general, 3 + at))).toContain(`From “${title}”`);
  }
});

test('what follows up a private request in its thread is private too', async () => {
  const app = await openWorkspace({ script: answering() });
  const thread = await app.maya.post('@cod privately', { files: [{ name: 'a.md', content: ferry() }] });
  await app.card(app.maya.dmChannel);
  for (const [at, text] of ['how much did it cost?', 'focus on the cost'].entries()) {
    await app.maya.post(`@cod ${text}`, { thread });
    await app.card(app.maya.dmChannel, at + 2);
  }
  expect(app.posts()).toEqual([]);
});

test('“what did we decide?” is about the replies, though the thread starts with a link', async () => {
  const app = await openWorkspace({ script: null });
  const thread = await app.maya.post(`saw this ${app.site.url}/ferry`);
  for (const [person, text] of DISCUSSION) await app.slack.as(person).post(text, { thread });
  await app.maya.post('@cod what did we decide?', { thread });
  expect(plainText(await app.card())).toContain('ships on iPhone on March 9');
});

test('“the link above” is found, and only its asker can have the card deleted by saying so', async () => {
  const app = await openWorkspace({ script: null });
  await app.theo.post(`${app.site.url}/ferry`);
  await app.theo.post('lunch, anyone?');
  const thread = await app.maya.post('@cod summarize the link above');
  expect(plainText(await app.card())).toContain(FERRY_TITLE);
  await app.theo.post('@cod delete this pls', { thread });
  await app.ephemeral(app.theo, 'Only the person who asked');
  expect(app.cards()).toHaveLength(1);
});

test('in a DM, “delete” removes the last card', async () => {
  const app = await openWorkspace({ script: null });
  await app.maya.dm(ferry());
  await app.card(app.maya.dmChannel);
  await app.maya.dm('delete');
  await expect.poll(() => app.cards(app.maya.dmChannel)).toEqual([]);
});
