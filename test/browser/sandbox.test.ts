import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator, Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { ARTICLE, ENGLISH_TEXT } from '../../src/sandbox/page/samples.ts';
import { card, send, startCod, useChromium } from './harness.ts';

const [TITLE = '', ...PARAGRAPHS] = ENGLISH_TEXT.split('\n\n');

const visit = useChromium();

async function start(): Promise<Page> {
  const page = await visit(await startCod());
  await card(page, ARTICLE.slice(0, ARTICLE.indexOf('\n')));
  return page;
}

async function serveArticle(): Promise<string> {
  const body = PARAGRAPHS.map((paragraph) => `<p>${paragraph}</p>`).join('');
  const html = `<!doctype html><title>${TITLE}</title><nav>Menu</nav><article><h1>${TITLE}</h1>${body}</article>`;
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/library`;
}

async function walkAllSteps(card: Locator): Promise<void> {
  expect(await card.innerText()).toContain('Density 3 of 5');
  const summaries = new Set<string>();
  let current = 3;
  for (const step of [2, 1, 2, 3, 4, 5]) {
    await card.getByRole('button', { name: step > current ? 'Denser' : 'Sparser' }).click();
    await card.getByText(`Density ${step} of 5`).waitFor();
    current = step;
    summaries.add(await card.locator('.rich').innerText());
    expect(await card.getByRole('button', { name: /Sparser|Denser/ }).count()).toBe(
      [1, 5].includes(step) ? 1 : 2,
    );
  }
  expect(summaries.size).toBe(5);
}

it('answers /cod and pasted text with a threaded card whose buttons walk all five steps', async () => {
  const page = await start();
  await send(page, `/cod ${ENGLISH_TEXT}`);

  await walkAllSteps(await card(page, TITLE));
  expect(await page.locator('aside .message').first().innerText()).toContain('@Maya');
});

it('answers a mention and a link with a threaded card whose buttons walk all five steps', async () => {
  const [page, link] = await Promise.all([start(), serveArticle()]);
  await send(page, `@cod ${link}`);

  const answer = await card(page, TITLE);
  expect(await answer.getByRole('link', { name: TITLE }).getAttribute('href')).toBe(link);
  await walkAllSteps(answer);
});

it('summarizes an upload, shows its sources privately, and deletes the card', async () => {
  const page = await start();
  const file = { name: 'library.txt', mimeType: 'text/plain', buffer: Buffer.from(ENGLISH_TEXT) };
  await page.locator('main input[type=file]').setInputFiles(file);
  await send(page, '@cod');
  const answer = await card(page, 'Eastfield');

  await answer.getByRole('button', { name: 'Sources' }).click();
  const quote = await page.locator('aside .ephemeral blockquote').first().innerText();
  expect(ENGLISH_TEXT).toContain(quote.split('\n')[0]);

  await answer.getByLabel('More options').click();
  await answer.getByRole('menuitem', { name: 'Delete' }).click();
  await answer.waitFor({ state: 'detached' });
});

it('summarizes a message through the shortcut, and again when it is forwarded to the DM', async () => {
  const page = await start();
  await send(page, ENGLISH_TEXT);
  const message = page.locator('main .message', { hasText: TITLE });

  await message.hover();
  await message.getByRole('button', { name: 'Summarize' }).click();
  expect(await (await card(page, TITLE)).innerText()).toContain('Density 3 of 5');

  await message.hover();
  await message.getByLabel('Forward to cod').click();
  await page.locator('aside .forwarded').waitFor();
  expect(await (await card(page, 'Eastfield')).innerText()).toContain('Density 3 of 5');
});

it('lists the example in Home, and answers a DM at the step chosen there', async () => {
  const page = await start();
  await page.getByRole('button', { name: 'cod', exact: true }).click();
  await page.getByRole('tab', { name: 'Home' }).click();
  await page.locator('.home').getByText('night ferry').waitFor();

  const select = await page.getByLabel('Step shown first').elementHandle();
  await select?.selectOption('Step 4');
  // The app publishes Home again once it has stored the choice, which replaces the select.
  await select?.waitForElementState('hidden');
  await page.getByRole('tab', { name: 'Messages' }).click();
  await send(page, ENGLISH_TEXT);

  expect(await (await card(page, TITLE)).innerText()).toContain('Density 4 of 5');
});

it('offers one-click requests, and speaks Japanese to Yuki', async () => {
  const page = await start();
  await page.getByRole('button', { name: 'help' }).click();
  await page.locator('main .ephemeral', { hasText: '--step' }).waitFor();
  await page.locator('.chip', { hasText: 'thread' }).click();
  expect(await (await card(page, 'Atlas')).innerText()).toContain('Density');

  await page.getByRole('link', { name: 'Yuki' }).click();
  await page.locator('.chip', { hasText: '日本語' }).click();
  expect(await (await card(page, '青葉')).innerText()).toContain('密度 3/5');
});
