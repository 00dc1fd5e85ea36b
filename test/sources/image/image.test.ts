import { readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, it, vi } from 'vitest';
import { sourceText } from '../../../src/sources/passages.ts';
import { extractImage } from '../../../src/sources/readers/image/image.ts';

vi.setConfig({ testTimeout: 60_000 });

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

const ENGLISH =
  'The harbour board met on 4 March and agreed to dredge the east channel before the winter storms. ' +
  'The work will cost 420,000 pounds and will take about nine weeks.';

it.each([
  ['a screenshot in dark mode', 'dark-mode.png', ENGLISH],
  ['a photo that is stored on its side, skewed and half in shadow', 'sideways-photo.jpg', ENGLISH],
  [
    'a conversation in two languages',
    'two-languages.png',
    'Can we move the ferry to the fish quay before the work starts?\n\nはい、明日の会議で町の担当者に確認します。\n\nThanks, I will tell the crews.',
  ],
  [
    'a chat with white text in coloured bubbles',
    'bubbles.png',
    'Can we move the ferry to the fish quay on Monday?\n\nNo, the board said Thursday at the earliest.\n\nWhat will it cost?',
  ],
  [
    'Japanese written downwards',
    'vertical.png',
    '港の工事は春に始まり、大きな船も岸壁へ着けるようになった。費用は県と町が半分ずつ負担する。工事の間、フェリーは魚市場の前から出発する。',
  ],
])('recognizes %s', async (_, name, text) => {
  const extracted = await extractImage(fixture(name));
  expect(sourceText(extracted)).toBe(text);
  expect(extracted.recognized).toBe(true);
});

it('reads a table across, with every cell', async () => {
  const text = sourceText(await extractImage(fixture('table.png')));
  expect(text.replace(/\| | \|/g, '')).toBe(
    'Berth Ships Fee\n\nNorth quay 12 1,275\n\nSouth quay 7 980\n\nFish quay 31 2,410',
  );
});

it('leaves no thread running and no model in the working folder', async () => {
  const threads = () => (process.report.getReport() as { workers: unknown[] }).workers.length;
  const before = threads();
  await extractImage(fixture('page.jpg'));
  await vi.waitFor(() => expect(threads()).toBe(before), 10_000);
  expect(readdirSync('.').filter((name) => name.includes('traineddata'))).toEqual([]);
});

const clear = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 4, background: 'transparent' } });

function claimingToBe(width: number, height: number) {
  const jpeg = fixture('page.jpg');
  const frame = jpeg.indexOf('ffc00011', 0, 'hex');
  jpeg.writeUInt16BE(height, frame + 5);
  jpeg.writeUInt16BE(width, frame + 7);
  return jpeg;
}

it.each([
  ['picture_unclear', 'is blurred', fixture('blurred.jpg')],
  ['picture_without_text', 'shows scenery', fixture('scenery.jpg')],
  ['picture_without_text', 'is one clear pixel', await clear(1, 1).png().toBuffer()],
  ['picture_without_text', 'is a clear WebP', await clear(90, 1).webp().toBuffer()],
  ['picture_without_text', 'is a clear GIF', await clear(1, 90).gif().toBuffer()],
  ['picture_unreadable', 'has lost its lower half', fixture('page.jpg').subarray(0, 9000)],
  ['too_many_pixels', 'has a huge size in its header', claimingToBe(30_000, 30_000)],
  ['picture_unreadable', 'ends after its header', fixture('dark-mode.png').subarray(0, 40)],
  ['picture_unreadable', 'is a drawing', Buffer.from('<svg width="9" height="9"/>')],
])('says %s of a file that %s', async (code, _, bytes) => {
  await expect(extractImage(bytes)).rejects.toMatchObject({ code });
});
