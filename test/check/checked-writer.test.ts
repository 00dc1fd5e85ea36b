import { expect, test } from 'vitest';
import { chooseWriter } from '../../src/check/choose-writer.ts';
import { chainSchema } from '../../src/density/chain-schema.ts';
import { assess } from '../../src/writers/analysis.ts';
import { FERRY_STEPS, ferry } from '../support/ferry.ts';
import { chainReply } from '../support/model-server.ts';
import { sourceOf } from '../support/sources.ts';
import { askedIn, checkReply, modelFollowing } from './set-up.ts';

const source = sourceOf(ferry());

/** Writes the ferry's chain. `entryFor` answers the check for each sentence; without it the check gets a chain. */
async function write(entryFor?) {
  const { model, requests } = await modelFollowing((request) => {
    const asked = askedIn(request);
    return entryFor && asked.length > 0 ? checkReply(asked.map(entryFor)) : chainReply(FERRY_STEPS);
  });
  const [chains, purposes] = [[], []];
  const onCall = ({ purpose }) => purposes.push(purpose);
  for await (const chain of (await chooseWriter(model)).write(source, { words: 55, onCall }))
    chains.push(chain);
  return { chains, written: chains.at(-2), final: chains.at(-1), purposes, requests };
}

const summariesOf = ({ steps }) => steps.map(({ summary }) => summary);

test('a sound chain is shown as written, then checked by a second call', async () => {
  const { chains, written, final, purposes } = await write(() => ({}));
  expect(purposes).toEqual(['chain', 'check']);
  expect(chains.filter(({ stage }) => stage === 'final')).toEqual([final]);
  expect([written.stage, written.checked, final.checked]).toEqual(['written', 'names', 'claims']);
  expect(summariesOf(final)).toEqual(summariesOf(written));
  expect(final.steps.some(({ corrected }) => corrected)).toBe(false);
  expect(chainSchema.parse(final)).toEqual(final);
});

test('a correction reaches every step that has the sentence, and those steps are measured again', async () => {
  const fault = ' that carries 340 passengers and charges at the pier';
  const { final } = await write((sentence) =>
    sentence.includes(fault) ? { faults: [fault], correction: sentence.replace(fault, '') } : {},
  );
  const drafts = FERRY_STEPS.map((draft) => ({ ...draft, summary: draft.summary.replace(fault, '') }));
  const measures = ({ summary, added, entities, words, density }) => ({
    summary,
    added,
    entities,
    words,
    density,
  });
  expect(final.steps.map(({ corrected }) => corrected)).toEqual([undefined, true, true, true, undefined]);
  expect(final.steps.map(measures)).toEqual(
    (await assess({ source, language: 'en', drafts })).steps.map(measures),
  );
  expect(final.steps[2].sources.map(({ sentence }) => sentence).join(' ')).toBe(final.steps[2].summary);
});

test('what cannot be corrected is pointed out in the steps that say it', async () => {
  const { final } = await write((sentence) =>
    sentence.includes('and repairs') ? { faults: ['repairs'] } : {},
  );
  expect(final.steps.map(({ unsupported }) => unsupported)).toEqual([[], [], ['repairs'], [], []]);
});

test('a check that makes no sense leaves the chain as it was written', async () => {
  const { written, final } = await write();
  expect(final).toEqual({ ...written, stage: 'final' });
});
