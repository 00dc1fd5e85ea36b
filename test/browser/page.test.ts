import { expect, it } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { connectBolt, open, plain, rich } from '../sandbox/harness.ts';
import { useChromium } from './chromium.ts';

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

it('works selects and overflow menus, asks for confirmation, and marks private answers', async () => {
  const { client, maya, page } = await start();
  const option = (value: string) => ({ text: plain(value), value });
  const confirm = {
    title: plain('Sure?'),
    text: plain('It is final.'),
    confirm: plain('Yes'),
    deny: plain('No'),
  };
  const elements = [
    { type: 'static_select', placeholder: plain('Size'), options: [option('small'), option('large')] },
    { type: 'overflow', options: [option('erase')], confirm },
  ];
  await client.chat.postMessage({
    channel: channels.general,
    text: 'a',
    blocks: [rich('a'), { type: 'actions', elements }],
  });

  await page.getByLabel('Size').selectOption('large');
  await page.locator('.ephemeral', { hasText: 'Pressed large' }).getByText('Only visible to you').waitFor();
  for (const answer of ['No', 'Yes']) {
    await page.getByLabel('More options').click();
    await page.getByRole('menuitem', { name: 'erase' }).click();
    await page.getByRole('button', { name: answer, exact: true }).click();
  }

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

it("opens a permalink's thread", async () => {
  const { sandbox, theo } = await start();
  const reply = await theo.post('the reply', { thread: await theo.post('the root') });

  const page = await visit(sandbox.permalink(reply));

  expect(await page.locator('aside .message p').allTextContents()).toEqual(['the root', 'the reply']);
});
