import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { DISCUSSION } from '../../src/sandbox/page/samples.ts';
import { card, PHONE, send, startCod, useChromium } from './harness.ts';

const visit = useChromium();

async function withThreadCard(): Promise<Page> {
  const page = await visit(await startCod());
  await page
    .locator('main .message', { hasText: DISCUSSION[0][1] })
    .getByText(/replies/)
    .click();
  await send(page, '@cod thread', 'aside');
  await card(page, 'Excerpts');
  return page;
}

it('answers a question under a card with the closest passages, within a phone’s width', async () => {
  const page = await withThreadCard();
  await page.setViewportSize(PHONE);
  await send(page, '@cod what did the booth cost?', 'aside');

  const answer = await card(page, 'closest passages');
  expect(await answer.locator('.rich').innerText()).toContain('$18,000');
  expect(await answer.evaluate((shown) => shown.getBoundingClientRect().right)).toBeLessThanOrEqual(
    PHONE.width,
  );
});

it('shows a thread as excerpts whose links lead to their messages', async () => {
  const page = await withThreadCard();
  const excerpts = (await card(page, 'Excerpts')).locator('.rich');
  const lastLine = (await excerpts.innerText()).split('\n').findLast((line) => line !== '…') ?? '';
  await excerpts.getByRole('link').last().click();
  const said = lastLine.slice(lastLine.indexOf(': ') + 2, lastLine.lastIndexOf('→'));
  expect(await page.locator('aside .linked').innerText()).toContain(said.replaceAll('…', '').trim());
});
