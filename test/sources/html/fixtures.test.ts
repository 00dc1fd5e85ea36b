import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { extractPage } from '../../../src/sources/readers/html/page.ts';
import { flat } from '../../support/sources.ts';

const read = (name) => extractPage(readFileSync(new URL(`fixtures/${name}.html`, import.meta.url), 'utf8'));

it.each([
  ['struck-sup', 'A berth now costs 75 pounds. The vote is on Thursday.'],
  ['struck-sup', 'The silt holds 10⁶ cells per gram. A day ticket is $11.99 at the kiosk.'],
  ['stray-cdata', '420,000 pounds'],
  ['listing', 'Ferry moves to fish quay\n\nSailings to Norrey will leave from the fish quay'],
  [
    'link-list',
    'Changes this month\n\nMove the ferry to the fish quay for nine weeks\n\nClose the main pier to cars',
  ],
])('%s.html has “%s”', (name, text) => {
  expect(flat(read(name)).text).toContain(text);
  expect(read(name).omitted).toEqual([]);
});

it('reads a long teaser without its notice, and says that the rest is behind a paywall', () => {
  const teaser = read('teaser');
  expect(flat(teaser).text).toMatch(/one more week on site\.$/);
  expect(teaser.omitted).toEqual([{ what: 'paywall' }]);
});
