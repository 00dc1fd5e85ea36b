import { expect, onTestFinished, test } from 'vitest';
import { createModel } from '../../src/model/model.ts';
import { readDrafts, readOutcomes } from '../../src/writers/model/reply.ts';
import { startModelServer } from '../support/model-server.ts';

const LONG = `{"steps":[{"missing":[${'"a",'.repeat(20_000)}`;

async function stream(reply) {
  const server = await startModelServer([reply]);
  onTestFinished(() => server.close());
  const request = { messages: [{ role: 'user', content: 'Go' }], maxTokens: 10_000 };
  return createModel(server.settings).stream(request);
}

test('a long reply is handed over whole, at a cost in proportion to its length', async () => {
  const texts = [];
  for await (const { text } of await stream(LONG)) texts.push(text);
  expect(texts.at(-1)).toBe(LONG);
  expect(texts.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(100 * LONG.length);
});

test('a long reply that breaks off is handed over up to the break', async () => {
  let last = '';
  for await (const { text } of await stream({ text: LONG, fault: { at: 20_001, kind: 'end' } })) {
    if (!text) break;
    last = text;
  }
  expect(last).toBe(LONG.slice(0, 20_001));
});

test.each([
  ['spaces', `{"summary":"A."${' '.repeat(200_000)}x`],
  ['a cut string', `"outcomes":[{"${'{\\"'.repeat(70_000)}`],
  ['a list', LONG],
])('a reply that runs on in %s is read in one pass', (_, reply) => {
  const before = process.cpuUsage();
  expect([readDrafts(reply), readOutcomes(reply)]).toEqual([[], []]);
  expect(process.cpuUsage(before).user / 1000).toBeLessThan(1000);
});
