import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { createVotes } from '../../src/store/votes.ts';
import { ARTICLE, fileOf, modelServer, parseLines, STEPS, scratchFolder } from '../evaluation/samples.ts';
import { chainReply } from '../support/model-server.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

function evaluate(args: string[], env: Record<string, string> = {}, input = '') {
  return new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      [MAIN, 'eval', ...args],
      { env, cwd: scratchFolder() },
      (error, stdout, stderr) => resolve({ failed: error !== null, stdout, stderr }),
    ).stdin?.end(input);
  });
}

it('pipes chains from run to stats, and exits with the line that failed', async () => {
  const run = await evaluate([
    'run',
    fileOf([{ article: 'Too short.' }, { article: ARTICLE, reference: 'A ferry.' }]),
  ]);
  expect(run).toMatchObject({
    failed: true,
    stderr: expect.stringContaining('line 1: There is nothing to condense'),
  });

  const chart = join(scratchFolder(), 'chart.svg');
  const stats = await evaluate(['stats', '-', '--chart', chart], {}, run.stdout);
  expect(stats.stdout).toMatch(/^Step 1 +1 /m);
  expect(stats.stdout).toMatch(/^Human +1 +3\.0 /m);
  expect(readFileSync(chart, 'utf8')).toMatch(/^<svg/);
});

it('holds each article to COD_REQUEST_TOKENS by itself', async () => {
  const server = await modelServer(() => chainReply(STEPS));
  const articles = [ARTICLE.repeat(100), ...Array.from({ length: 12 }, (_, at) => ARTICLE + ' '.repeat(at))];
  const { stdout, stderr } = await evaluate(['run', fileOf(articles.map((article) => ({ article })))], {
    OPENAI_BASE_URL: server.url,
    COD_REQUEST_TOKENS: '8000',
  });
  expect(stderr).toMatch(/line 1: This would take about .* one request may spend 8,000/);
  const spent = parseLines(stdout).map(({ usage }) => usage.inputTokens + usage.outputTokens);
  expect(spent).toHaveLength(12);
  expect(spent.reduce((a, b) => a + b)).toBeGreaterThan(8000);
});

it('prints the mean of each measure for each step as JSON', async () => {
  const { steps } = JSON.parse(
    (await evaluate(['stats', fileOf([{ id: 1, article: ARTICLE, steps: STEPS }]), '--json'])).stdout,
  );
  expect(steps.map(({ entities }: { entities: number }) => entities)).toEqual([1, 2, 3, 4, 5]);
  for (const measure of ['tokens', 'density', 'extractiveDensity', 'fusion', 'sentenceRank'])
    expect(steps[4][measure]).toBeGreaterThan(0);
});

it("exports the bot's request and reply, leaving out short chains and, when strict, flawed ones", async () => {
  const flawed = STEPS.map(({ summary }) => ({ summary: summary.replace('Gdansk', 'Lisbon') }));
  const chains = fileOf([STEPS, STEPS.slice(0, 4), flawed].map((steps) => ({ article: ARTICLE, steps })));
  const [all, strict] = await Promise.all([
    evaluate(['export', chains]),
    evaluate(['export', chains, '--strict']),
  ]);
  expect(parseLines(all.stdout)).toHaveLength(2);
  expect(JSON.parse(parseLines(all.stdout)[1].messages[3].content).steps[1].missing).toEqual(['Lisbon']);
  expect(strict.stderr).toContain('Left out 2 of 3');
  const [system, source, task, assistant] = JSON.parse(strict.stdout).messages;
  expect(system.role).toBe('system');
  expect(source.content).toContain(ARTICLE);
  expect(task.content).toContain('17 words');
  expect(assistant).toEqual({ role: 'assistant', content: chainReply(STEPS) });
});

it('judges once, and correlates the kept ratings with votes added later', async () => {
  const server = await modelServer(({ prompt }) =>
    prompt.includes('This article') || prompt.includes('coherent') ? '2' : '4',
  );
  const chain = { article: ARTICLE, steps: STEPS.slice(0, 2) };
  const judge = (line: object) =>
    evaluate(['judge', fileOf([line]), '--out', out], { OPENAI_BASE_URL: server.url });
  const out = join(scratchFolder(), 'ratings.jsonl');
  expect((await judge(chain)).stdout).toMatch(/Step 2 +1 +4\.00 +4\.00 +4\.00 +4\.00 +2\.00\n$/);
  const { stdout } = await judge({ ...chain, votes: [2] });
  expect(stdout).toMatch(/r with votes +2( +1\.000){4} +–/);
  expect(stdout).toContain('r is undefined for Coherence: every summary has the same rating.');
  expect(server.requests).toHaveLength(10);
});

it('counts the votes in a file', async () => {
  const { stdout } = await evaluate(['votes', fileOf([{ votes: [2, 3] }, {}, { votes: [3] }])]);
  expect(stdout).toMatch(/Step 3 +2 +66\.7% +23\.0%/);
  expect(stdout).toMatch(/Expected step +2\.667\nFleiss' kappa +undefined: it needs the same number/);
});

it('counts the stored votes, of all workspaces or of one', async () => {
  const dataDir = scratchFolder();
  const database = await openDatabase({ dataDir });
  await createVotes(database, 'T1').cast('chain', 'U1', 2);
  await createVotes(database, 'T2').cast('chain', 'U2', 5);
  await database.destroy();
  const expected = async (...args: string[]) =>
    JSON.parse((await evaluate(['votes', '--json', ...args], { COD_DATA_DIR: dataDir })).stdout).expectedStep;
  expect([await expected(), await expected('--workspace', 'T1')]).toEqual([3.5, 2]);
});

it.each([
  [['judge'], 'needs a model'],
  [['run', '--vanilla'], '--vanilla needs a model'],
  [['run', '--concurrency', '0'], 'from 1 to 64'],
  [['stats', '--chart', 'chains.jsonl'], 'ends in .svg'],
  [['votes'], 'has no votes'],
])('refuses %j with one message', async (args, message) => {
  const result = await evaluate([...args, fileOf([{ article: ARTICLE, steps: STEPS }])]);
  expect(result).toEqual({ failed: true, stdout: '', stderr: expect.stringContaining(message) });
});
