import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type ModelServer, type Script, startModelServer } from '../support/model-server.ts';

export const ARTICLE = [
  'A new ferry has started to carry commuters across the harbour of Bergen.',
  'The boat was built in Gdansk and runs on batteries alone.',
  'It has room for 300 passengers and makes the crossing in a quarter of an hour.',
  'The mayor, Ingrid Solberg, said that the service would take cars off the old bridge.',
  'Tickets are sold by Fjordline, which also operates the night buses.',
  'The council hopes to order a second boat if the first one proves popular with residents.',
  'Local fishermen have asked for the timetable to leave room for their early departures.',
].join(' ');

export const STEPS = [
  {
    missing: ['Bergen'],
    summary:
      'This article is about a new ferry that has started to carry commuters across the harbour of Bergen.',
  },
  {
    missing: ['Gdansk'],
    summary:
      'A new ferry, which was built in Gdansk, has started to carry commuters across the harbour of Bergen.',
  },
  {
    missing: ['300'],
    summary:
      'A new ferry, built in Gdansk, has started to carry 300 passengers across the harbour of Bergen.',
  },
  {
    missing: ['Ingrid Solberg'],
    summary:
      'A ferry built in Gdansk carries 300 passengers across the harbour of Bergen, said the mayor, Ingrid Solberg.',
  },
  {
    missing: ['Fjordline'],
    summary:
      'A ferry from Gdansk carries 300 passengers in Bergen, said Ingrid Solberg, with tickets sold by Fjordline.',
  },
];

export const JAPANESE_ARTICLE =
  '長崎市で新しい電動フェリーの運航が始まった。船は神戸市の造船所で建造され、電池だけで走る。定員は300人で、港を短い時間で横断する。市長の山田太郎氏は、古い橋の渋滞が減ると期待を述べた。利用者が多ければ、市は次の船を発注する方針だ。地元の漁師は、早朝の出港に配慮した時刻表を求めている。';

export const JAPANESE_STEPS = [
  { summary: 'この記事は、長崎市で新しい電動フェリーの運航が始まったことについて伝えている。' },
  { summary: '神戸市の造船所で建造された新しい電動フェリーの運航が、長崎市で始まった。' },
];

/** A folder that lasts as long as the test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'cod-eval-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function fileOf(content: string | Buffer | object[]): string {
  const path = join(scratchFolder(), 'lines.jsonl');
  writeFileSync(
    path,
    Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`).join('') : content,
  );
  return path;
}

export const parseLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const linesOf = (path: string) => parseLines(readFileSync(path, 'utf8'));

export async function modelServer(script: Script): Promise<ModelServer> {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return server;
}

export const NO_LIMITS = { requestTokens: 0, dailyTokens: 0 };
