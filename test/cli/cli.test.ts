import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { requiredScopes } from '../../src/manifest.ts';
import { startSandbox } from '../../src/sandbox/sandbox.ts';
import { FERRY_STEPS, FERRY_TITLE, ferry } from '../support/ferry.ts';
import { chainReply, endOfStep, gate, startModelServer } from '../support/model-server.ts';
import { runCod } from '../support/process.ts';
import { htmlOf, startSite } from '../support/site.ts';

async function closing(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'cod-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

test('--help lists the commands and --version gives the version', async () => {
  expect((await runCod(['--help'])).stdout).toMatch(/start.*summarize.*read.*doctor.*eval/s);
  expect((await runCod(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('summarize --json prints the whole chain, with no model', async () => {
  const { stdout, stderr } = await runCod(['summarize', '-', '--json'], { input: ferry() });
  const chain = JSON.parse(stdout);
  expect(stderr).toBe('');
  expect(chain).toMatchObject({ title: FERRY_TITLE, language: 'en', writer: 'extractive' });
  expect(chain.steps.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5]);
  expect(Object.keys(chain.steps[0])).toEqual(
    expect.arrayContaining('summary added entities words tokens density unsupported'.split(' ')),
  );
});

test('summarize checks and prints step 3 without waiting for the rest', async () => {
  const hold = { at: endOfStep(FERRY_STEPS, 3), until: gate().until };
  const model = await closing(startModelServer([{ text: chainReply(FERRY_STEPS), hold }, 'no verdicts']));
  const result = await runCod(['summarize', '-'], {
    input: ferry(),
    settings: { OPENAI_BASE_URL: model.url },
  });
  expect(result).toEqual({
    code: 0,
    stdout: `${FERRY_STEPS[2].summary}\n`,
    stderr: 'Only names and numbers were checked.\n',
  });
});

test('--step and --all choose what is printed', async () => {
  const model = await closing(startModelServer([chainReply(FERRY_STEPS)]));
  const run = (...flags) =>
    runCod(['summarize', '-', ...flags], { input: ferry(), settings: { OPENAI_BASE_URL: model.url } });
  expect((await run('--step', '5')).stdout).toBe(`${FERRY_STEPS[4].summary}\n`);
  expect((await run('--all')).stdout.match(/^Step \d · \d+ entit/gm)).toHaveLength(5);
});

test('read prints a page’s article, with settings from a .env as Notepad saves it', async () => {
  const site = await closing(startSite({ '/': htmlOf(ferry()) }));
  const cwd = folder({ '.env': `\ufeffCOD_ALLOW_HOSTS=${site.host}\r\nPORT=\r\n` });
  const { stdout } = await runCod(['read', site.url], { cwd });
  expect(stdout).toContain('turn its car deck into a café.');
  expect(stdout).not.toContain('Home');
});

test.each([
  [['summarize', 'nowhere.txt'], {}, /nowhere\.txt/],
  [['summarize', '-', '--step', '6'], {}, /from 1 to 5/],
  [['summarize', '-', '--lang', 'ja'], {}, /translate/],
  [['start'], { SLACK_BOT_TOKEN: 'xoxb-1' }, /SLACK_APP_TOKEN/],
  [['start'], { NODE_ENV: 'production' }, /SLACK_BOT_TOKEN/],
])('%j fails with one clear line', async (args, settings, message) => {
  const { code, stdout, stderr } = await runCod(args, { settings, input: ferry() });
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^cod: .*\n$/);
  expect(stderr).toMatch(message);
});

test.each(['SLACK_BOT_TOKEN', 'SLACK_APP_TOKEN'])('start and doctor name a wrong %s', async (name) => {
  const slack = await closing(startSandbox());
  const settings = { ...slack.settings, [name]: 'xoxb-wrong', COD_DATA_DIR: folder(), PORT: '0' };
  for (const command of ['start', 'doctor']) {
    const { code, stdout, stderr } = await runCod([command], { settings });
    expect(code).toBe(1);
    expect(stdout + stderr).toContain(`Slack refused ${name}`);
  }
});

test('doctor passes a good set-up, and names a missing scope', async () => {
  const model = await closing(startModelServer([chainReply(FERRY_STEPS)]));
  async function doctor(scopes) {
    const slack = await closing(startSandbox({ scopes }));
    return runCod(['doctor'], {
      settings: {
        ...slack.settings,
        OPENAI_BASE_URL: model.url,
        COD_MODEL: 'fake-model',
        COD_DATA_DIR: folder(),
      },
    });
  }
  const good = await doctor(requiredScopes);
  expect([good.code, good.stdout.match(/✓/g).length]).toEqual([0, 4]);
  expect(good.stdout).toContain('https://api.slack.com/apps?new_app=1&manifest_json=');
  const lacking = await doctor(requiredScopes.filter((scope) => scope !== 'files:read'));
  expect([lacking.code, lacking.stdout.match(/✗.*/)[0]]).toEqual([1, expect.stringContaining('files:read')]);
});
