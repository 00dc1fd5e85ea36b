import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkModel } from '../../src/cli/doctor-model.ts';
import { openRouterError, PROVIDERS } from '../model/providers.ts';
import { chainReply, type Script, startModelServer } from '../support/model-server.ts';
import { runCod } from '../support/process.ts';

const ENDING =
  'The present ferry often misses days of service, and islanders can no longer rely on it to reach work or school.';

const REWRITES = chainReply(
  [
    [
      'Harwick Council',
      'a town ferry with electric boats, which will cost a good deal of money that must be found somewhere and will start crossing the river some years from now, although opponents on the council had wanted a bridge instead.',
    ],
    [
      'River Lenn',
      'a town ferry with electric boats, which will cost a good deal of money that must be found somewhere and will start crossing the River Lenn some years from now, although opponents had wanted a bridge instead.',
    ],
    [
      'Norvik Marine',
      'a town ferry with electric boats from Norvik Marine, which will cost a good deal of money and will start crossing the River Lenn some years from now, although opponents had wanted a bridge instead.',
    ],
    [
      'Dana Reyes',
      'a town ferry with electric boats from Norvik Marine, which will cost a good deal of money and will start crossing the River Lenn some years from now, although Dana Reyes had wanted a bridge instead.',
    ],
    [
      'Coastal Transport Fund',
      'a town ferry with electric boats from Norvik Marine, mostly paid for by the Coastal Transport Fund, which will start crossing the River Lenn some years from now, although Dana Reyes had wanted a bridge instead.',
    ],
  ].map(([entity, rest]) => ({
    missing: [entity],
    summary: `Harwick Council voted to replace ${rest} ${ENDING}`,
  })),
);

const PASSAGES = chainReply(
  [
    ['Harwick Council', 'Harwick Council voted to replace the diesel ferry with two electric boats.'],
    ['Peter Lund', 'Peter Lund expects savings on fuel and repairs to repay a loan.'],
    ['Norvik Marine', 'Norvik Marine won the contract, and each vessel will carry 120 passengers.'],
    ['Dana Reyes', 'Dana Reyes wanted a bridge, since storms would halt sailings in winter.'],
    ['Seafarers Union', 'The Seafarers Union says that all crew members will keep their jobs.'],
  ].map(([entity, summary]) => ({ missing: [entity], summary })),
);

async function serve(script: Script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return server;
}

test.each(Object.entries(PROVIDERS))('%s writes the trial chain', async (_, provider) => {
  const { settings } = await serve((request) => provider(request, REWRITES));
  expect(await checkModel(settings)).toBe('fake-model wrote 5 of 5 steps, with a context of 16,384 tokens.');
});

test('a model that writes successive passages gets the advice to set COD_SMALL_MODEL', async () => {
  const { settings } = await serve([PASSAGES]);
  expect(await checkModel(settings)).toMatch(/not rewrites of one another\. Set COD_SMALL_MODEL=true/);
});

test('a model that can only say OK fails', async () => {
  const { settings } = await serve(['OK']);
  await expect(checkModel(settings)).rejects.toThrow(/no usable summary\. Set COD_SMALL_MODEL=true/);
});

test('a server that answers a greeting but refuses a chain fails, in its own words and without the key', async () => {
  const key = 'sk-or-0123456789';
  const server = await serve(({ prompt }) =>
    prompt.includes('Harwick') ? openRouterError(`No route\u001b[2J for ${key} (sk-or-01****6789)`) : 'OK',
  );
  const folder = mkdtempSync(join(tmpdir(), 'cod-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: key, COD_DATA_DIR: folder };
  const { code, stdout, stderr } = await runCod(['doctor'], { settings });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /✗ Model: .*\n {2}The server said: Provider returned error .*No route \[2J for \[key\] \(\[key\]\)/,
  );
  expect(stdout + stderr).not.toContain('6789');
});

test('the chain’s schema has no keyword that a provider is known to refuse', async () => {
  const { settings, requests } = await serve([REWRITES]);
  await checkModel(settings);
  const formats = new Set(requests.slice(1).map(({ body }) => JSON.stringify(body.response_format)));
  expect([...formats][0]).toContain('"steps"');
  expect([...formats].join()).not.toMatch(/prefixItems|minItems|maxItems|pattern/);
});

test('a small model’s trial is written one step a call', async () => {
  const { steps } = JSON.parse(REWRITES);
  const { settings, requests } = await serve(['OK', ...steps.map(({ summary }) => summary)]);
  expect(await checkModel({ ...settings, small: true })).toMatch(/wrote 5 of 5 steps[^.]*\.$/);
  expect(requests.length).toBeGreaterThan(5);
});
