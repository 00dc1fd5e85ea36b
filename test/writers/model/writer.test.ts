import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Chain, Draft } from '../../../src/density/chain.ts';
import { Failure } from '../../../src/failure.ts';
import type { CallReport } from '../../../src/writers/writer.ts';
import { chainReply, endOfStep, gate, type Reply } from '../../support/model-server.ts';
import { sourceOf } from '../../support/sources.ts';
import { BRIDGE, BRIDGE_JA, CHAIN, edited, FIVE, FOUR, ONE, THREE, TWO } from './bridge.ts';
import { setUp } from './set-up.ts';

const texts = (...drafts: Draft[]): string[] => drafts.map(({ summary }) => summary);
const reply = (...drafts: Draft[]): string => chainReply(drafts);
const GOOD = chainReply(CHAIN);
const INVENTED_THREE = edited(THREE, 'Dana Okafor', 'Dana Whitlock');
const INVENTED_FIVE = edited(FIVE, 'Teller', 'Brandt');
const LONG_FIVE = edited(FIVE, 'A free ferry', `${'It is said that '.repeat(7)}a free ferry`);
const REPETITIVE = { ...THREE, summary: 'Dana Okafor wants a new Mill Lane bridge in Harwick. '.repeat(3) };
const REFUSAL = { missing: [], summary: 'I’m sorry, but I can’t help with summarizing this content.' };
const OUT_OF_CREDIT: Reply = { status: 429, error: { type: 'insufficient_quota' } };

describe('a chain that meets the rules', () => {
  test('costs one call and grows from drafts to an anchor to five steps', async () => {
    const { write } = await setUp([{ text: GOOD, usage: { prompt_tokens: 400, completion_tokens: 300 } }]);
    const reports: CallReport[] = [];
    const { chains, final, summaries } = await write({ onCall: (report) => reports.push(report) });
    expect(chains.map(({ stage, steps }) => `${stage} ${steps.length}`)).toEqual([
      'drafting 1',
      'drafting 2',
      'anchored 3',
      'anchored 4',
      'anchored 5',
      'final 5',
    ]);
    expect(summaries).toEqual(texts(...CHAIN));
    expect(final).toMatchObject({ writer: 'model', language: 'en', unit: 'words', condensed: false });
    expect(reports).toEqual([{ purpose: 'chain', inputTokens: 400, outputTokens: 300 }]);
  });

  test('is anchored as soon as step 3’s summary closes', async () => {
    const { until, release } = gate();
    const { writer } = await setUp([{ text: GOOD, hold: { at: endOfStep(CHAIN, 3), until } }]);
    const stages: string[] = [];
    for await (const { stage } of writer.write(sourceOf(BRIDGE), {})) {
      stages.push(stage);
      if (stage === 'anchored') release();
    }
    expect(stages.slice(-2)).toEqual(['anchored', 'final']);
  });
});

describe('step 3', () => {
  test.each<[string, Draft, string]>([
    ['names someone the source doesn’t', INVENTED_THREE, 'Whitlock" is not in the source'],
    ['is under half the length', { ...THREE, summary: 'Dana Okafor wants a bridge.' }, 'too short'],
    ['is over twice the length', { ...THREE, summary: BRIDGE.replaceAll('\n\n', ' ') }, 'too long'],
    ['says one sentence three times', REPETITIVE, 'repeats a sentence'],
    ['is a refusal', REFUSAL, 'no summary'],
    ['is in another script', { ...THREE, summary: BRIDGE_JA.slice(0, 110) }, 'wrong language'],
  ])('is rewritten before it is shown when it %s', async (_, flawed, complaint) => {
    const { write, requests } = await setUp([reply(ONE, TWO, flawed, FOUR, FIVE), reply(THREE)]);
    const { chains, summaries } = await write();
    expect(chains.flatMap(({ steps }) => steps[2]?.summary ?? [])).toEqual(texts(THREE));
    expect(summaries).toEqual(texts(...CHAIN));
    expect(requests).toHaveLength(2);
    expect(requests[1]?.prompt).toContain(complaint);
  });

  test.each<[string, Draft, string]>([
    ['repeats a sentence', REPETITIVE, 'model_malformed'],
    ['is a refusal', REFUSAL, 'summary_refused'],
  ])('is a failure that can be retried when it still %s', async (_, flawed, code) => {
    const { write } = await setUp([reply(ONE, TWO, flawed, FOUR, FIVE)]);
    await expect(write()).rejects.toMatchObject({ code, retryable: true });
  });

  test('is taken from its place when the rewrite holds all five steps', async () => {
    const { write } = await setUp([reply(ONE, TWO, INVENTED_THREE, FOUR, FIVE), GOOD]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test.each<[string, Reply]>([
    ['is worse', reply(edited(INVENTED_THREE, 'Harwick', 'Dunmore'))],
    ['fails', OUT_OF_CREDIT],
  ])('is shown with its invention pointed out when the rewrite %s', async (_, rewrite) => {
    const { write } = await setUp([reply(ONE, TWO, INVENTED_THREE, FOUR, FIVE), rewrite, OUT_OF_CREDIT]);
    const { final } = await write();
    expect(final.steps[2]?.summary).toBe(INVENTED_THREE.summary);
    expect(final.steps[2]?.unsupported.join()).toContain('Whitlock');
  });
});

describe('the other steps', () => {
  test.each<[string, string]>([
    ['only the step asked for', reply(FIVE)],
    ['all five steps', GOOD],
  ])('are repaired by a reply that holds %s', async (_, repair) => {
    const { write, requests } = await setUp([
      reply(ONE, TWO, THREE, FOUR, edited(LONG_FIVE, 'Teller', 'Brandt')),
      repair,
    ]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
    expect(requests).toHaveLength(2);
    expect(requests[1]?.body.messages.at(-1)?.content).toContain('Brandt');
  });

  test('are repaired together, in a call that starts like the first', async () => {
    const shortOne = { ...ONE, summary: 'Harwick will get a bridge.' };
    const { write, requests } = await setUp([reply(shortOne, TWO, THREE, FOUR, LONG_FIVE), reply(ONE, FIVE)]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
    expect(requests[1]?.body.messages.slice(0, 3)).toEqual(requests[0]?.body.messages);
  });

  test('keep their text when the repair is no better', async () => {
    const { write } = await setUp([reply(ONE, TWO, THREE, FOUR, LONG_FIVE), reply(INVENTED_FIVE)]);
    expect((await write()).summaries).toEqual(texts(ONE, TWO, THREE, FOUR, LONG_FIVE));
  });

  test('never give way to a repair that pads itself with a repeated sentence', async () => {
    const shortFour = {
      ...FOUR,
      summary: 'Dana Okafor says the Mill Lane bridge in Harwick will cost $4.2 million.',
    };
    const padded = { ...FOUR, summary: `${shortFour.summary} `.repeat(3).trim() };
    const { write } = await setUp([reply(ONE, TWO, THREE, shortFour, FIVE), reply(padded)]);
    expect((await write()).summaries).toEqual(texts(ONE, TWO, THREE, shortFour, FIVE));
  });

  test('are not asked for again after the same bad answer', async () => {
    const { write, requests } = await setUp([reply(ONE, TWO, THREE, FOUR, LONG_FIVE)]);
    expect((await write()).summaries).toHaveLength(5);
    expect(requests).toHaveLength(2);
  });

  test('are left to the check when only a name is wrong', async () => {
    const { write, requests } = await setUp([reply(ONE, TWO, THREE, FOUR, INVENTED_FIVE)]);
    expect((await write()).final.steps[4]?.unsupported.join()).toContain('Brandt');
    expect(requests).toHaveLength(1);
  });

  test('are left alone when they only break a rule by a little', async () => {
    const longer = edited(FIVE, 'A free ferry', `${'It is said that '.repeat(3)}a free ferry`);
    const { write, requests } = await setUp([reply(ONE, TWO, THREE, FOUR, longer)]);
    expect((await write()).summaries).toEqual(texts(ONE, TWO, THREE, FOUR, longer));
    expect(requests).toHaveLength(1);
  });

  test('are repaired when they lose the entities of the step before', async () => {
    const vague = edited(ONE, 'costly', 'dear');
    const { write } = await setUp([reply(ONE, TWO, THREE, FOUR, vague), reply(FIVE)]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test.each([REFUSAL, REPETITIVE])('are never shown as “$summary”', async (bad) => {
    const { write } = await setUp([reply(ONE, TWO, THREE, FOUR, bad)]);
    const { chains, final } = await write();
    expect(Math.max(...chains.map(({ steps }) => steps.length))).toBe(4);
    expect(final.defect).toBe('interrupted');
  });

  test('are dropped when they only repeat another', async () => {
    const { write } = await setUp([reply(ONE, TWO, THREE, FOUR, edited(FOUR, 'then.', 'then!'))]);
    expect((await write()).summaries).toEqual(texts(ONE, TWO, THREE, FOUR));
  });
});

describe('a reply that falls short', () => {
  test('by repeating a step is anchored on its third distinct summary', async () => {
    const { write } = await setUp([reply(ONE, ONE, TWO, THREE, FOUR), reply(FIVE)]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test.each<[string, string]>([
    ['two steps', reply(ONE, TWO)],
    ['no JSON', 'Sure! Here is a summary.'],
  ])('with %s is asked for again', async (_, first) => {
    const { write } = await setUp([first, GOOD]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test.each<[string, Reply, number]>([
    ['model_malformed', 'I like bridges.', 2],
    ['model_malformed', reply(ONE, TWO), 2],
    ['model_length', { text: GOOD.slice(0, endOfStep(CHAIN, 1) + 60), finishReason: 'length' }, 2],
    ['summary_refused', reply(REFUSAL), 2],
    [
      'summary_refused',
      reply(...Array(5).fill({ missing: [], summary: '申し訳ありませんが、この内容は要約できません。' })),
      2,
    ],
    ['model_refused', { text: '', refusal: 'No.' }, 1],
  ])('of step 3 every time is %s, never a short chain', async (code, bad, calls) => {
    const { write, requests } = await setUp([bad]);
    await expect(write()).rejects.toMatchObject({ code });
    expect(requests).toHaveLength(calls);
  });
});

describe('a stream that breaks', () => {
  const cutAfter = (step: number): Reply => ({
    text: GOOD,
    fault: { at: endOfStep(CHAIN, step), kind: 'end' },
  });

  test('before step 3 starts over', async () => {
    const { write } = await setUp([cutAfter(2), GOOD]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test('after step 3 keeps it, whatever the next reply says', async () => {
    const other = edited(THREE, 'costly', 'expensive');
    const { write } = await setUp([cutAfter(3), reply(ONE, TWO, other, FOUR, FIVE)]);
    expect((await write()).summaries).toEqual(texts(...CHAIN));
  });

  test('for good after step 3 ends with the steps that exist', async () => {
    const { write } = await setUp([cutAfter(4), OUT_OF_CREDIT]);
    const { final, summaries } = await write();
    expect([final.defect, ...summaries]).toEqual(['interrupted', ...texts(ONE, TWO, THREE, FOUR)]);
  });

  test('because the caller aborted throws the reason and hangs up', async () => {
    const { writer, requests } = await setUp([
      { text: GOOD, fault: { at: endOfStep(CHAIN, 3), kind: 'stall' } },
    ]);
    const stop = new AbortController();
    const reason = new Failure('model_stalled');
    const write = async () => {
      for await (const { stage } of writer.write(sourceOf(BRIDGE), { signal: stop.signal }))
        if (stage === 'anchored') stop.abort(reason);
    };
    await expect(write()).rejects.toBe(reason);
    await requests[0]?.closed;
    expect(requests).toHaveLength(1);
  });
});

test('whatever the replies, there are at most three calls, no repeats, and one step 3', async () => {
  let replies: Draft[][] = [];
  const { writer, requests } = await setUp(() => chainReply(replies.shift() ?? []));
  const anyReply = fc.array(
    fc.constantFrom(...CHAIN, INVENTED_THREE, INVENTED_FIVE, LONG_FIVE, REFUSAL, REPETITIVE),
    {
      minLength: 1,
      maxLength: 7,
    },
  );
  const property = fc.asyncProperty(fc.array(anyReply, { minLength: 4, maxLength: 4 }), async (script) => {
    replies = [...script];
    requests.length = 0;
    const chains: Chain[] = [];
    try {
      for await (const chain of writer.write(sourceOf(BRIDGE), {})) chains.push(chain);
      expect(chains.at(-1)?.stage).toBe('final');
      expect(chains.at(-1)?.steps.length).toBeGreaterThanOrEqual(3);
    } catch (error) {
      expect(error).toMatchObject({ retryable: true });
      expect(chains.every(({ stage }) => stage === 'drafting')).toBe(true);
    }
    expect(requests.length).toBeLessThanOrEqual(3);
    expect(new Set(chains.flatMap(({ steps }) => steps[2]?.summary ?? [])).size).toBeLessThanOrEqual(1);
    for (const { steps } of chains) {
      const summaries = steps.map(({ summary }) => summary);
      expect(new Set(summaries).size).toBe(summaries.length);
      expect(summaries).not.toContain(REFUSAL.summary);
      expect(summaries).not.toContain(REPETITIVE.summary.trim());
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});

test('the fingerprint tells models, servers, windows and ways of writing apart', async () => {
  const fingerprint = async (settings: object) =>
    (await setUp([], { baseUrl: 'http://127.0.0.1:1/v1', ...settings })).writer.fingerprint;
  const changes = [
    {},
    { apiKey: 'sk-other' },
    { model: 'other' },
    { baseUrl: undefined },
    { contextTokens: 4096 },
    { small: true },
  ];
  const [same, ...others] = await Promise.all(changes.map(fingerprint));
  expect(others.map((other) => other === same)).toEqual([true, false, false, false, false]);
});

test.each(['writers/model/prompt.js', 'prompts/reply-format.js', 'density/rules.js'])(
  'the fingerprint changes with %s',
  async (file) => {
    // Inside node_modules, so that the copy finds its dependencies.
    const copy = mkdtempSync(resolve('node_modules/.cod-'));
    onTestFinished(() => rmSync(copy, { recursive: true }));
    cpSync('dist', join(copy, 'dist'), { recursive: true });
    cpSync('package.json', join(copy, 'package.json'));
    const { createModelWriter } = await import(join(copy, 'dist/writers/model/writer.js'));
    const fingerprint = (): string => createModelWriter({ settings: {} }).fingerprint;
    const before = fingerprint();
    appendFileSync(join(copy, 'dist', file), '\n');
    expect(fingerprint()).not.toBe(before);
  },
);
