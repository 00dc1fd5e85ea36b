import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config.ts';
import type { Chain } from '../../src/density/chain.ts';
import { createModel } from '../../src/model/model.ts';
import { readText } from '../../src/sources/read.ts';
import { createModelWriter } from '../../src/writers/model/writer.ts';
import type { CallReport } from '../../src/writers/writer.ts';
import { BRIDGE } from '../writers/model/bridge.ts';

const settings = loadConfig().model;
if (!settings)
  throw new Error('The live tests need a model. Set OPENAI_API_KEY, or OPENAI_BASE_URL and COD_MODEL.');

test('the server passes the probe and answers in plain text', async () => {
  const model = createModel(settings);
  await model.probe();
  const messages = [{ role: 'user' as const, content: 'What is the capital of France? Answer in one word.' }];
  expect((await model.complete({ messages, maxTokens: 200 })).text).toMatch(/paris/i);
});

test('the model writes a chain about the source, and step 3 never changes', async () => {
  const chains: Chain[] = [];
  const calls: CallReport[] = [];
  const source = await readText(BRIDGE);
  for await (const chain of createModelWriter(createModel(settings)).write(source, {
    onCall: (call) => calls.push(call),
  }))
    chains.push(chain);
  const steps = chains.at(-1)?.steps ?? [];
  console.log(
    steps.map((step) => `${step.step} (${step.entities} in ${step.words}): ${step.summary}`).join('\n'),
  );

  expect(chains.at(-1)?.stage).toBe('final');
  expect(steps.length).toBeGreaterThanOrEqual(3);
  expect(steps[2]?.summary).toMatch(/bridge/i);
  expect(new Set(chains.flatMap((chain) => chain.steps[2]?.summary ?? [])).size).toBe(1);
  expect(calls.length).toBeLessThanOrEqual(settings.small ? 10 : 3);
  expect(calls[0]?.outputTokens).toBeGreaterThan(20);
});
