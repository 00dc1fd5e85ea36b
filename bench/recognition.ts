// Renders news text as screenshots, photos and scans, and scores what is recognized. Needs Chromium.
// Usage: npx tsx bench/recognition.ts DATA [PAGES]
import { chromium, type Page } from 'playwright-core';
import { z } from 'zod';
import { Failure } from '../src/failure.ts';
import { sourceText } from '../src/sources/passages.ts';
import { extractImage } from '../src/sources/readers/image/image.ts';
import { extractPdf } from '../src/sources/readers/pdf/pdf.ts';
import { pdf } from '../test/support/pdf.ts';
import { readData } from './jsonl.ts';

interface Look {
  /** In CSS pixels, and device pixels to each. */
  size: [width: number, height: number, density: number];
  style: string;
  /** How much English fits. Japanese gets half as many characters. */
  characters: number;
  as: 'png' | 'jpeg' | 'pdf';
  only?: 'ja';
}

const SANS = 'font: 15px/1.5 "Liberation Sans", "Noto Sans CJK JP"; padding: 20px;';
const SERIF = 'font: 14px/1.6 "Liberation Serif", "Noto Serif CJK JP"; padding: 70px;';
const SHADOW = 'background: linear-gradient(115deg, #e8e2d4 30%, #77726a); color: #222;';
const PHOTO = `${SERIF} ${SHADOW} transform: rotate(2.5deg) scale(0.93); height: 983px;`;

const LOOKS: Record<string, Look> = {
  screenshot: { size: [900, 600, 1], style: SANS, characters: 1200, as: 'png' },
  'dark screenshot': {
    size: [900, 600, 2],
    style: `${SANS} background: #1a1d21; color: #d1d2d3; height: 600px`,
    characters: 1200,
    as: 'png',
  },
  scan: {
    size: [794, 1123, 200 / 96],
    style: `${SERIF} transform: rotate(-0.7deg)`,
    characters: 2600,
    as: 'pdf',
  },
  photo: { size: [794, 1123, 3], style: `${PHOTO} filter: blur(0.4px)`, characters: 2600, as: 'jpeg' },
  'vertical scan': {
    size: [794, 1123, 200 / 96],
    style: `${SERIF} writing-mode: vertical-rl; height: 980px; width: 650px`,
    characters: 2000,
    as: 'pdf',
    only: 'ja',
  },
  'blurred photo': {
    size: [794, 1123, 1.5],
    style: `${PHOTO} filter: blur(1.4px)`,
    characters: 1200,
    as: 'jpeg',
  },
};

async function render(page: Page, look: Look, paragraphs: string[]): Promise<Uint8Array> {
  const html = paragraphs
    .map((text) => `<p>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`)
    .join('');
  const ground = look.as === 'jpeg' ? '#3b2f26' : 'white';
  await page.setContent(`<body style="margin: 0; background: ${ground}"><div style='${look.style}'>${html}`);
  if (look.as === 'png') return page.screenshot();
  const jpeg = await page.screenshot({ type: 'jpeg', quality: 60 });
  return look.as === 'pdf' ? pdf([[{ jpeg }]]) : jpeg;
}

/** As many sentences as fit, three to a paragraph. */
function paragraphsOf(sentences: string[], characters: number, space: string): string[] {
  const fitting = sentences.filter((_, at) => sentences.slice(0, at + 1).join('').length <= characters);
  return fitting.flatMap((_, at) => (at % 3 === 0 ? [fitting.slice(at, at + 3).join(space)] : []));
}

/** Spacing, a character's width and the curl of a quotation mark aren't scored. */
function comparable(text: string): string {
  return text.normalize('NFKC').replace(/\s/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++)
      next.push(
        Math.min((row[j] ?? 0) + Number(from[i] !== to[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1),
      );
    row = next;
  }
  return row[to.length] ?? 0;
}

async function score(look: Look, bytes: Uint8Array, truth: string) {
  const before = process.cpuUsage();
  const text = await (look.as === 'pdf' ? extractPdf : extractImage)(bytes).then(sourceText, (error) => {
    if (!(error instanceof Failure)) throw error;
  });
  const { user, system } = process.cpuUsage(before);
  const expected = comparable(truth);
  const accuracy =
    text === undefined ? undefined : 1 - editDistance(comparable(text), expected) / expected.length;
  return { accuracy, seconds: (user + system) / 1e6 };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (share: number): string => (Number.isFinite(share) ? `${(share * 100).toFixed(1)}%` : '');

const sentences = z.array(z.string());
const all = await readData('en-ja-parallel.jsonl', z.object({ en: sentences, ja: sentences }));
// The reader was developed on even rows, so odd ones are scored.
const documents = all
  .filter(({ en }, at) => at % 2 === 1 && en.join('').length > 2600)
  .slice(0, Number(process.argv[3] ?? 4));

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium' });
const rows = [];
for (const [name, look] of Object.entries(LOOKS)) {
  const [width, height, deviceScaleFactor] = look.size;
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor });
  for (const language of look.only ? [look.only] : (['en', 'ja'] as const)) {
    const scores = [];
    for (const { en, ja } of documents) {
      const paragraphs =
        language === 'en'
          ? paragraphsOf(en, look.characters, ' ')
          : paragraphsOf(ja, look.characters / 2, '');
      scores.push(await score(look, await render(page, look, paragraphs), paragraphs.join('')));
    }
    const accuracies = scores.flatMap(({ accuracy }) => accuracy ?? []);
    rows.push({
      name,
      language,
      read: `${accuracies.length}/${scores.length}`,
      accuracy: percent(mean(accuracies)),
      worst: percent(Math.min(...accuracies)),
      'CPU s a page': mean(scores.map(({ seconds }) => seconds)).toFixed(1),
    });
  }
}
await browser.close();
console.table(rows);
