import { expect, it } from 'vitest';
import { card, send, startCod, switchTo, useChromium } from './harness.ts';

const visit = useChromium();

async function start() {
  const page = await visit(await startCod());
  await card(page, 'night ferry');
  const chip = (label: string) => page.locator('.chip', { hasText: label }).click();
  return { page, chip, shared: page.locator('main .message', { hasText: 'night-trains.md' }) };
}

it('answers a reaction with a card, which goes when its message is deleted', async () => {
  const { page, chip, shared } = await start();
  await chip('share a document');
  await shared.hover();
  await shared.getByLabel('React with :fish:').click();
  const answer = await card(page, 'Varnholm');
  expect(await shared.getByRole('button', { pressed: true }).innerText()).toBe('1');

  await shared.getByRole('button', { pressed: true }).click();
  await shared.locator('.reaction').waitFor({ state: 'detached' });
  await shared.hover();
  await shared.getByLabel('Delete message').click();
  await answer.waitFor({ state: 'detached' });
  await page.locator('main .tombstone').waitFor({ state: 'detached' });
  expect(await page.locator('body').innerText()).not.toMatch(/Varnholm|night-trains/);
});

it('gives a document in a watched channel a card unasked, and lists the channel and a digest in Home', async () => {
  const { page, chip } = await start();
  await chip('watch');
  await page.locator('main .public', { hasText: '@Maya turned on summaries' }).waitFor();
  await chip('share a document');
  expect(await (await card(page, 'Varnholm')).innerText()).toContain('Density 3 of 5');
  for (const word of ['Eastfield', '青葉']) {
    await chip('share a document');
    await card(page, word);
  }

  await send(page, '/cod digest #launch weekdays 9am');
  await page.locator('main .ephemeral', { hasText: 'weekdays at 9:00' }).waitFor();
  await switchTo(page, 'cod');
  await page.getByRole('tab', { name: 'Home' }).click();
  const stop = page.getByRole('button', { name: 'Stop this digest' });
  await stop.waitFor();
  expect(await page.locator('.home').innerText()).toMatch(/#launch\s+on weekdays.*#general/s);
  await stop.click();
  await stop.waitFor({ state: 'detached' });
});
