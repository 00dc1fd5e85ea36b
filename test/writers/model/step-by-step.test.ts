import { expect, test } from 'vitest';
import { readPlainSummary } from '../../../src/writers/model/reply.ts';
import { BRIDGE, CHAIN, edited, ONE, THREE, TWO } from './bridge.ts';
import { setUp } from './set-up.ts';

const SMALL = { small: true };
const SUMMARIES = CHAIN.map(({ summary }) => summary);

test('a small model writes one step a call, in plain text, each a rewrite of the last', async () => {
  const { write, requests } = await setUp(SUMMARIES, SMALL);
  const { chains, summaries } = await write();
  expect(summaries).toEqual(SUMMARIES);
  expect(chains.map(({ stage }) => stage).join(' ')).toBe(
    'drafting drafting anchored anchored anchored final',
  );
  expect(requests.map(({ body }) => body.response_format)).toEqual(Array(5).fill(undefined));
  expect(requests[2]?.body.messages.at(-1)?.content).toContain(TWO.summary);
});

test('the entities that it is asked to add are in the source and not yet in the summary', async () => {
  const { write, requests } = await setUp(SUMMARIES, SMALL);
  await write();
  for (const at of [1, 2]) {
    const entities = [...(requests[at]?.body.messages.at(-1)?.content.matchAll(/"([^"]+)"/g) ?? [])];
    expect(entities.length).toBeGreaterThan(0);
    for (const [, entity = ''] of entities) {
      expect(BRIDGE).toContain(entity);
      expect(SUMMARIES[at - 1]).not.toContain(entity);
    }
  }
});

test.each([
  ['repeats the step before', TWO.summary],
  ['invents a name', edited(THREE, 'Okafor', 'Whitlock').summary],
  ['is a refusal', 'I’m sorry, but I can’t help with that.'],
])('a step that %s gets a second try', async (_, flawed) => {
  const { write } = await setUp(SUMMARIES.toSpliced(2, 0, flawed), SMALL);
  expect((await write()).summaries).toEqual(SUMMARIES);
});

test('a model that stops before step 3 fails, and one that stops after it leaves an interrupted chain', async () => {
  const early = await setUp([ONE.summary, TWO.summary], SMALL);
  await expect(early.write()).rejects.toMatchObject({ code: 'model_malformed', retryable: true });
  const late = await setUp([...SUMMARIES.slice(0, 3), { status: 402 }], SMALL);
  expect((await late.write()).final).toMatchObject({ defect: 'interrupted', steps: { length: 3 } });
});

test('it is asked whether the source has anything on the focus', async () => {
  const { write } = await setUp([...SUMMARIES, 'No.'], SMALL);
  expect((await write({ focus: 'tolls' })).final.focusAbsent).toBe(true);
});

test.each([
  ['Here is the new summary:\n\n**Harwick** votes [1].\nShops wait.\n\n(Word count: 4)', false],
  ['<summary>\nSummary: Harwick votes. Shops wait.\n</summary>', false],
  ['Harwick votes. Shops wait. The builder of the', true],
])('the summary is read out of %j', (text, truncated) => {
  expect(readPlainSummary({ text, truncated })).toBe('Harwick votes. Shops wait.');
});
