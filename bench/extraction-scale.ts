// Reads generated documents at two sizes, each in a new process. Usage: npm run build && npx tsx bench/extraction-scale.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { docx, pptx } from '../test/support/documents.ts';
import { column, pdf } from '../test/support/pdf.ts';

const WORDS =
  'the harbour was dredged so that larger ships could reach their quay at low tide and unload'.split(' ');

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const sentence = (seed: number, words: number): string =>
  `${times(words, (index) => WORDS[(seed * 7 + index * (1 + (seed % 5))) % WORDS.length]).join(' ')}.`;
const paragraphs = (words: number): string[] => times(words / 50, (index) => sentence(index, 50));
const section = (index: number): string =>
  `<section class="part"><h2>Part ${index}</h2><p>${sentence(index, 60)} <a href="/${index}">More</a></p>` +
  `<ul><li>${sentence(index, 5)}<li><em>${sentence(index, 5)}</em></ul></section>`;

/** `share` is 1 for the size in the name. */
const DOCUMENTS: Record<string, (share: number) => string | Uint8Array> = {
  '2 MB.html': (share) => `<main>${times(4000 * share, section).join('')}</main>`,
  '19 MB table.html': (share) => `<table>${'<tr><td>12<td>harbour<td>3.4'.repeat(680_000 * share)}`,
  '10 MB table.md': (share) =>
    `| a | b | c |\n|-|-|-|\n${'| 12 | harbour | 3.4 |\n'.repeat(430_000 * share)}`,
  '300 pages.pdf': (share) =>
    pdf(times(300 * share, (page) => column(times(50, (line) => sentence(page + line, 14))))),
  '200,000 words.txt': (share) => paragraphs(200_000 * share).join('\n\n'),
  '200,000 words.md': (share) => paragraphs(200_000 * share).join('\n\n## *Next*\n\n'),
  '200,000 words.docx': (share) => docx(paragraphs(200_000 * share)),
  '300 slides.pptx': (share) =>
    pptx(times(300 * share, (index) => ({ title: `Slide ${index}`, body: paragraphs(100) }))),
};

// Plain Node on the compiled code, so that the TypeScript loader isn't measured.
const READ = `
  import { monitorEventLoopDelay } from 'node:perf_hooks';
  import { readFile } from '${new URL('../dist/sources/read.js', import.meta.url)}';
  const delay = monitorEventLoopDelay({ resolution: 5 });
  delay.enable();
  const outcome = await readFile(process.argv[1]).then(({ words }) => words, (error) => error.code ?? Promise.reject(error));
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(JSON.stringify({
    'words or refusal': outcome,
    'CPU ms': Math.round((userCPUTime + systemCPUTime) / 1000),
    'peak MB': Math.round(maxRSS / 1024),
    'longest stall ms': Math.round(delay.max / 1e6),
  }));`;

const folder = mkdtempSync(join(tmpdir(), 'cod-scale-'));
const table: Record<string, unknown> = {};
for (const [name, make] of Object.entries(DOCUMENTS)) {
  for (const share of [0.01, 0.1, 1]) {
    const path = join(folder, name);
    writeFileSync(path, make(share));
    const output = execFileSync(process.execPath, ['--input-type=module', '--eval', READ, path]);
    table[`${name} × ${share}`] = JSON.parse(output.toString());
  }
}
rmSync(folder, { recursive: true });
console.table(table);
