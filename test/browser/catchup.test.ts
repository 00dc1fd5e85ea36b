import type { Locator, Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { PHONE, send, startCod, switchTo, useChromium } from './harness.ts';

const visit = useChromium();

/** Waits for the page to follow the bot to the DM, and for the `count`th finished card there. */
async function recap(page: Page, count = 1): Promise<Locator> {
  const card = page
    .locator('main .public', { hasText: '#launch ·', has: page.locator('.actions') })
    .nth(count - 1);
  await card.waitFor();
  return card;
}

it('answers each of #launch’s suggestions by DM, with buttons that work and links that lead back', async () => {
  const page = await visit(await startCod());
  const ask = async (chip: string, count: number): Promise<Locator> => {
    await switchTo(page, 'launch');
    await page.locator('.chip', { hasText: chip }).click();
    return recap(page, count);
  };

  const day = await (await ask('catchup', 1)).innerText();
  expect(day).toMatch(/For you\s+Theo: @Maya the Pier 4 contract.*all 12,000 invoices match/s);
  expect(day).not.toContain('Glasshouse');
  expect(await (await ask('catch me up', 2)).innerText()).toContain('Nothing new was posted');

  const week = await ask('last 7 days', 3);
  await week.getByRole('button', { name: 'Sparser' }).click();
  await week.getByText('Density 2 of 5').waitFor();
  await week.locator('li', { hasText: 'Change of plan' }).getByRole('link').last().click();
  expect(await page.locator('.linked').first().innerText()).toContain('the launch event is at Pier 4');
});

it('fits a phone, and can be asked for from another channel', async () => {
  const page = await visit(await startCod(), PHONE);
  await send(page, '/cod catchup #launch last 7 days');
  const card = await recap(page);
  expect(await card.innerText()).toMatch(/For you.*Topics.*From apps.*Left out/s);
  expect(await card.evaluate((element) => element.scrollWidth <= element.clientWidth)).toBe(true);
});
