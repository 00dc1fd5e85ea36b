import { describe, expect, it } from 'vitest';
import { channels, exampleWeek, plainText } from '../../src/sandbox/sandbox.ts';
import { connectBolt, open, plain } from '../sandbox/harness.ts';
import { PHONE, send, switchTo, useChromium } from './harness.ts';

// The page alone, with a small Bolt app that reports what was pressed.

const visit = useChromium();

async function start() {
  const opened = await open();
  const app = await connectBolt(opened.sandbox);
  app.action(/.*/, async ({ ack, action, respond }) => {
    await ack();
    const { value } = ('selected_option' in action ? action.selected_option : action) as { value: string };
    await respond({ text: `Pressed ${value}`, replace_original: false });
  });
  return { ...opened, page: await visit(opened.sandbox.url) };
}

it('does not send on the Enter that confirms an IME conversion, nor on Shift+Enter', async () => {
  const { sandbox, page } = await start();
  const box = page.locator('main textarea');
  await box.fill('ようやく');

  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await box.press('Shift+Enter');
  await box.pressSequentially('ok');
  await box.press('Enter');

  expect(plainText(await sandbox.waitFor(() => sandbox.messages()[0]))).toBe('ようやく\nok');
});

it("shows other people's markup as text, and links only to the web", async () => {
  const { client, theo, page } = await start();
  await theo.post('<b>bold</b>', { files: [{ name: '<i>name</i>.txt', content: 'a' }] });
  await client.chat.postMessage({
    channel: channels.general,
    text: '<ftp://example.com|old> <https://example.com|new>',
  });

  await page.getByText('<b>bold</b>').waitFor();
  await page.getByText('<i>name</i>.txt').waitFor();
  await page.getByText('old new').waitFor();
  expect(await page.locator('.message p a').allTextContents()).toEqual(['new']);
});

it('works selects and overflow menus and marks private answers', async () => {
  const { client, maya, page } = await start();
  const option = (value: string) => ({ text: plain(value), value });
  const accessory = { type: 'static_select', options: [option('small'), option('large')] };
  await client.chat.postMessage({
    channel: channels.general,
    text: 'a',
    blocks: [
      { type: 'section', text: plain('Size'), accessory },
      { type: 'actions', elements: [{ type: 'overflow', options: [option('erase')] }] },
    ],
  });

  await page.getByLabel('Size').selectOption('large');
  await page.locator('.ephemeral', { hasText: 'Pressed large' }).getByText('Only visible to you').waitFor();
  await page.getByLabel('More options').click();
  await page.getByRole('menuitem', { name: 'erase' }).click();

  await page.getByText('Pressed erase').waitFor();
  expect(maya.ephemerals().map(plainText)).toEqual(['Pressed large', 'Pressed erase']);
});

it('explains a command that it cannot send, and keeps the draft', async () => {
  const { page } = await start();
  const box = page.locator('main textarea');
  await box.fill('/code hello');
  await box.press('Enter');

  expect(await page.getByRole('alert').textContent()).toBe('The only command here is /cod.');
  expect(await box.inputValue()).toBe('/code hello');
});

it('leaves the Japanese that follows an address out of the link', async () => {
  const { page } = await start();
  await send(page, 'https://example.com/newsを要約して');

  expect(await page.locator('.message p a').getAttribute('href')).toBe('https://example.com/news');
  expect(await page.locator('.message p').innerText()).toBe('https://example.com/newsを要約して');
});

describe('an answer', () => {
  const answer = (client, { channel, ts }) =>
    client.chat.postMessage({ channel, thread_ts: ts, text: 'a card' });

  it("opens its thread if it is the viewer's, and not if it is someone else's", async () => {
    const { sandbox, client, theo, page } = await start();
    await send(page, '@cod mine');
    const mine = await sandbox.waitFor(() => sandbox.messages()[0]);

    await answer(client, await theo.post('@cod his'));
    await page.getByRole('button', { name: '1 reply' }).waitFor();
    expect(await page.locator('aside').isVisible()).toBe(false);

    await answer(client, mine);
    await page.locator('aside').getByText('mine').waitFor();
  });

  it('never replaces the thread that the viewer is typing in, whoever asked', async () => {
    const { sandbox, client, theo, page } = await start();
    await theo.post('a reply', { thread: await theo.post('the root') });
    await page.getByRole('button', { name: '1 reply' }).click();
    await send(page, '@cod mine');
    const mine = await sandbox.waitFor(() => sandbox.messages()[1]);
    await page.locator('aside textarea').fill('half a thou');

    await answer(client, await theo.post('@cod his'));
    await answer(client, mine);
    await page.getByRole('button', { name: '1 reply' }).nth(2).waitFor();

    expect(await page.locator('aside .message p').allTextContents()).toEqual(['the root', 'a reply']);
    expect(await page.locator('aside textarea').inputValue()).toBe('half a thou');
  });

  it('that comes by DM takes the viewer there', async () => {
    const { sandbox, client, maya, page } = await start();
    await switchTo(page, 'launch');
    await page.getByRole('button', { name: 'catch me up' }).click();
    const asked = await sandbox.waitFor(() => sandbox.messages(channels.launch)[0]);

    await client.chat.postMessage({ channel: maya.id, text: 'your recap' });

    await page.locator('main').getByText('your recap').waitFor();
    expect(plainText(asked)).toBe('@cod catch me up');
  });
});

it('keeps a draft and its file with their conversation, and with their thread', async () => {
  const { sandbox, maya, theo, page } = await start();
  for (const text of ['one', 'two']) await theo.post('reply', { thread: await theo.post(text) });
  const [box, threadBox] = [page.locator('main textarea'), page.locator('aside textarea')];
  await switchTo(page, 'cod');
  await box.fill('for cod alone');
  const file = { name: 'pay.txt', mimeType: 'text/plain', buffer: Buffer.from('a') };
  await page.locator('main input[type=file]').setInputFiles(file);

  await switchTo(page, 'general');
  expect([await box.inputValue(), await page.getByText('pay.txt').count()]).toEqual(['', 0]);
  await page.locator('.replies').first().click();
  await threadBox.fill('about one');
  await page.locator('.replies').last().click();
  expect(await threadBox.inputValue()).toBe('');
  await page.locator('.replies').first().click();
  expect(await threadBox.inputValue()).toBe('about one');

  await switchTo(page, 'cod');
  await box.press('Enter');
  expect(await sandbox.waitFor(() => sandbox.messages(maya.dmChannel)[0])).toMatchObject({
    text: 'for cod alone',
    files: [{ name: 'pay.txt' }],
  });
});

it('stays in the DM, as the same person, after a reload', async () => {
  const { sandbox, page } = await start();
  await sandbox.as('yuki').dm('こんにちは');
  await page.getByRole('link', { name: 'Yuki' }).click();
  await page.getByText('アプリ接続中').waitFor();
  await switchTo(page, 'cod');

  await page.reload();

  await page.locator('main').getByText('こんにちは').waitFor();
});

it("divides days, and tells the time, in the viewer's time zone", async () => {
  const { sandbox, theo, page } = await start();
  sandbox.seed(channels.general, [
    { by: 'theo', at: Date.UTC(2024, 2, 5, 4, 50), text: 'late' },
    { by: 'Ana', at: Date.UTC(2024, 2, 5, 5, 10), text: 'early' },
  ]);
  await theo.post('just now');
  await page.getByText('just now').waitFor();

  expect(await page.locator('.day').allTextContents()).toEqual([
    'Monday, March 4',
    'Tuesday, March 5',
    'Today',
  ]);
  expect(await page.getByRole('article', { name: 'Ana' }).locator('.time').innerText()).toMatch(
    /^12:10\sAM$/,
  );
});

describe('a permalink', () => {
  const inViewport = (locator) =>
    locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });

  it('opens its thread and highlights its message', async () => {
    const { sandbox, theo } = await start();
    const reply = await theo.post('the reply', { thread: await theo.post('the root') });

    const page = await visit(sandbox.permalink(reply));

    expect(await page.locator('aside .message p').allTextContents()).toEqual(['the root', 'the reply']);
    expect(await page.locator('.linked p').allTextContents()).toEqual(['the reply']);
  });

  it('in a DM leads to an old message on a phone, and Back returns', async () => {
    const { sandbox, client, maya, theo } = await start();
    const [first, , , venue] = sandbox.seed(channels.launch, exampleWeek(Date.now()));
    const [toRoot, toReply] = [first, sandbox.replies(venue)[2]].map(sandbox.permalink);
    await client.chat.postMessage({ channel: maya.id, text: `<${toRoot}|plan> <${toReply}|venue>` });
    const page = await visit(sandbox.url, PHONE);
    await switchTo(page, 'cod');

    await page.getByRole('link', { name: 'plan' }).click();
    await theo.post('newer', { channel: channels.launch });
    await page.getByText('newer').waitFor();
    expect(await inViewport(page.locator('main .linked', { hasText: 'Morning' }))).toBe(true);

    await page.goBack();
    await page.getByRole('link', { name: 'venue' }).click();
    expect(await inViewport(page.locator('aside .linked', { hasText: 'going with' }))).toBe(true);
    const overflows = (all) => all.filter((each) => each.scrollWidth > each.clientWidth).length;
    expect(await page.locator('body, nav, .feed').evaluateAll(overflows)).toBe(0);
  });
});
