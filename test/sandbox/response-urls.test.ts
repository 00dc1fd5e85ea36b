import { expect, it } from 'vitest';
import { channels, type Delivery, plainText } from '../../src/sandbox/sandbox.ts';
import { button, open } from './harness.ts';

async function respond({ payload }: Delivery, body: object): Promise<string> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(String(payload.response_url), {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  return `${response.status} ${await response.text()}`;
}

it('works five times', async () => {
  const { maya } = await open();
  const command = await maya.command('hi');
  const answers = [];
  for (const text of '123456') answers.push(await respond(command, { text }));
  expect(answers).toEqual([...Array(5).fill('200 ok'), '404 used_url']);
});

it('expires after thirty minutes', async () => {
  let time = Date.now();
  const { maya } = await open({ now: () => time });
  const command = await maya.command('hi');
  time += 30 * 60_000 + 1;
  expect(await respond(command, { text: 'late' })).toBe('404 expired_url');
});

it('posts where the bot cannot, with buttons whose clicks replace, answer privately or delete', async () => {
  const { sandbox, maya, theo } = await open();
  const channel = channels.peopleDm;
  await respond(await maya.command('hi', { channel }), {
    response_type: 'in_channel',
    blocks: [button('One')],
  });
  const card = await sandbox.waitFor(() => sandbox.messages(channel)[0]);

  await respond(await maya.click(card, 'One'), { blocks: [button('Two')] });
  await respond(await theo.click(card, 'One'), { text: 'Just for you', replace_original: false });
  expect(sandbox.messages(channel).map(plainText)).toEqual(['[Two]']);
  expect(theo.ephemerals().map(plainText)).toEqual(['Just for you']);

  await respond(await maya.click(card, 'One'), { delete_original: true });
  expect(sandbox.current(card)).toBeUndefined();
});

it('keeps an ephemeral message private when it is replaced', async () => {
  const { sandbox, client, maya } = await open();
  await client.chat.postEphemeral({
    channel: channels.general,
    user: maya.id,
    text: 'a',
    blocks: [button('One')],
  });
  const click = await maya.click(await sandbox.waitFor(() => maya.ephemerals()[0]), 'One');

  await respond(click, { response_type: 'in_channel', replace_original: true, text: 'Two' });

  expect([maya.ephemerals().map(plainText), sandbox.messages()]).toEqual([['Two'], []]);
});

it('replies in a thread after a shortcut, and checks blocks as the Web API does', async () => {
  const { sandbox, maya, theo } = await open();
  const message = await theo.post('Long story');
  const shortcut = await maya.shortcut(message);

  await respond(shortcut, { response_type: 'in_channel', thread_ts: message.ts, text: 'Short story' });

  expect(shortcut.payload).toMatchObject({ callback_id: 'summarize', message: { text: 'Long story' } });
  expect(sandbox.replies(message).map(plainText)).toEqual(['Short story']);
  expect(await respond(shortcut, { blocks: [button('')] })).toBe('400 invalid_blocks');
});

it('names the thread in a click on a private reply, but answers privately outside it', async () => {
  const { client, maya, theo } = await open();
  const { channel, thread_ts } = await theo.post('reply', { thread: await theo.post('root') });
  await client.chat.postEphemeral({ channel, thread_ts, user: maya.id, text: 'a', blocks: [button('One')] });
  const click = await maya.click(maya.ephemerals()[0], 'One');

  await respond(click, { text: 'b', thread_ts, replace_original: false });

  expect(click.payload.container).toMatchObject({ is_ephemeral: true, thread_ts });
  expect(maya.ephemerals().map((message) => message.thread_ts)).toEqual([thread_ts, undefined]);
});
