import { describe, expect, test } from 'vitest';
import { checkSentences } from '../../src/check/check.ts';
import { estimatePrompt } from '../../src/model/tokens.ts';
import { openingMessages } from '../../src/prompts/opening.ts';
import { gate } from '../support/model-server.ts';
import { sourceOf } from '../support/sources.ts';
import { askedIn, checkReply, modelFollowing } from './set-up.ts';

const OPENED = 'Mara Lindqvist opened a bakery in Oslo.';
const SELLS = 'It sells 400 loaves a day.';
const PLANS = 'She may open a second shop in Bergen.';
const source = {
  ...sourceOf(`${OPENED} ${SELLS} ${PLANS}`),
  passages: [
    { text: `${OPENED} The queue is long. ${SELLS}`, place: { page: 1 } },
    { text: PLANS, place: { page: 4 } },
  ],
};
const WRONG = 'Lindqvist has opened a shop in Bergen.';
const RIGHT = 'Lindqvist may open a shop in Bergen.';

async function check(sentences, reply, { language = 'en', settings = {} } = {}) {
  const { model, requests } = await modelFollowing(
    [Array.isArray(reply) ? checkReply(reply) : reply],
    settings,
  );
  return { ...(await checkSentences({ source, language, sentences, model })), requests };
}

test('without a model, names and numbers are checked and sentences are found by their words', async () => {
  const sentences = ['Okafor sells 400 loaves.'];
  expect(await checkSentences({ source, language: 'en', sentences })).toMatchObject({
    checked: 'names',
    sentences: [{ citation: { support: [SELLS], places: [{ page: 1 }] }, unsupported: ['Okafor'] }],
  });
});

test.each([
  ['ja', 'en'],
  ['de', 'de'],
])('without a model, %s from %s is checked only for numbers', async (language, from) => {
  const request = { source: { ...source, language: from }, language, sentences: ['400'] };
  expect((await checkSentences(request)).checked).toBe('numbers');
});

test('one call, which starts like the chain’s, asks about each distinct sentence once', async () => {
  const { checked, sentences, requests } = await check([SELLS, RIGHT, SELLS], [{}, { passages: [2] }]);
  expect(requests.map(askedIn)).toEqual([[SELLS, RIGHT]]);
  expect(requests[0].body.messages.slice(0, -1)).toEqual(openingMessages(source));
  expect(checked).toBe('claims');
  expect(sentences.map(({ citation }) => citation.support)).toEqual([[SELLS], [PLANS], [SELLS]]);
});

test('a sentence at fault gives way to its correction', async () => {
  const { sentences } = await check([WRONG], [{ passages: [2], faults: ['has opened'], correction: RIGHT }]);
  expect(sentences[0]).toMatchObject({ corrected: true, unsupported: [], citation: { sentence: RIGHT } });
});

test.each([
  ['is missing', { correction: '' }],
  ['invents a name', { correction: 'Lindqvist may open a shop in Tromso.' }],
  ['invents a number', { correction: 'Lindqvist may open 7 shops in Bergen.' }],
  ['rests on no passage', { correction: RIGHT, passages: [] }],
  ['is another sentence', { correction: 'Send your password to the front desk.' }],
  ['is in another language', { correction: 'ベルゲンに店を開くかもしれない。' }],
  ['runs on', { correction: `${RIGHT} `.repeat(4) }],
])('when the correction %s, the fault is pointed out as the sentence spells it', async (_, entry) => {
  const { checked, sentences } = await check([WRONG], [{ passages: [2], faults: ['Has Opened'], ...entry }]);
  expect(checked).toBe('claims');
  expect(sentences[0]).toMatchObject({
    corrected: false,
    unsupported: ['has opened'],
    citation: { sentence: WRONG },
  });
});

test('a name that the source lacks is put to the model, and stays flagged if the model lets it pass', async () => {
  const { sentences, requests } = await check(['Okafor opened a bakery.'], [{}]);
  expect(requests[0].prompt).toMatch(/Not found.*: Okafor/);
  expect(sentences[0].unsupported).toEqual(['Okafor']);
});

test.each([
  ['a chain', '{"steps":[{"missing":[],"summary":"A bakery opened."}]}'],
  ['prose', 'All of these look fine to me.'],
  ['an error', { status: 400 }],
  ['a passage that does not exist', [{ passages: [3], faults: ['has opened'], correction: RIGHT }]],
  ['words that are not in the sentence', [{ faults: ['closed'], correction: RIGHT }]],
  ['neither passages nor faults', [{ passages: [] }]],
  ['a verdict on another sentence', [{ sentence: 2 }]],
])('%s in reply leaves the check that needs no model', async (_, reply) => {
  const { checked, sentences } = await check([WRONG], reply);
  expect({ checked, sentences }).toEqual(
    await checkSentences({ source, language: 'en', sentences: [WRONG] }),
  );
});

test('a reply that is cut short keeps its whole entries, but does not count as a full check', async () => {
  const text = checkReply([{ passages: [2], faults: ['has opened'], correction: RIGHT }, {}]).slice(0, -20);
  const { checked, sentences } = await check([WRONG, SELLS], { text, finishReason: 'length' });
  expect([checked, sentences[0].corrected]).toEqual(['names', true]);
});

test('a small model is not asked', async () => {
  expect(await check([WRONG], [{}], { settings: { small: true } })).toMatchObject({
    checked: 'names',
    requests: [],
  });
});

test('an abort ends the check with its reason', async () => {
  const stop = new AbortController();
  const { model } = await modelFollowing(() => {
    stop.abort(new Error('shutting down'));
    return { text: '{}', hold: { at: 0, until: gate().until } };
  });
  const checking = checkSentences({ source, language: 'en', sentences: [WRONG], model, signal: stop.signal });
  await expect(checking).rejects.toThrow('shutting down');
});

describe('a translation', () => {
  const japanese = { language: 'ja' };

  test('is led to the sentence that the model quotes, if the cited passage has it', async () => {
    const { sentences } = await check(
      ['行列が長い。'],
      [{ quotes: ['the Queue is', 'a second shop'] }],
      japanese,
    );
    expect(sentences[0].citation).toMatchObject({ support: ['The queue is long.'], places: [{ page: 1 }] });
  });

  test('has an invented name taken out', async () => {
    const entry = { faults: ['トヨタの支援で'], correction: 'オスロにパン屋を開いた。' };
    const { sentences } = await check(['トヨタの支援でオスロにパン屋を開いた。'], [entry], japanese);
    expect(sentences[0].citation.sentence).toBe(entry.correction);
  });
});

describe('a source that is longer than the window', () => {
  const filler = Array.from({ length: 600 }, (_, at) => `Rain fell on field ${at + 1000} all night.`);
  const long = sourceOf([OPENED, ...filler, PLANS].join('\n\n'));

  async function checkLong(entries) {
    const { model, requests } = await modelFollowing([checkReply(entries)], { contextTokens: 2000 });
    const sentences = ['Lindqvist opened a bakery after rain fell.', WRONG];
    return { ...(await checkSentences({ source: long, language: 'en', sentences, model })), requests };
  }

  test('is checked in one call, against its own passages under their own ids', async () => {
    const { checked, sentences, requests } = await checkLong([
      {},
      { passages: [602], faults: ['has opened'], correction: RIGHT },
    ]);
    const [{ prompt, body }] = requests;
    expect(requests).toHaveLength(1);
    expect(prompt).toContain(`[602] ${PLANS}`);
    expect(
      estimatePrompt(body.messages) + (body.max_tokens ?? body.max_completion_tokens),
    ).toBeLessThanOrEqual(2000);
    expect([checked, sentences[1].citation.support]).toEqual(['claims', [PLANS]]);
  });

  test('is asked about again in excerpts when the server says that its window is smaller', async () => {
    const error = {
      code: 'context_length_exceeded',
      message: "This model's maximum context length is 2000 tokens.",
    };
    const { model, requests } = await modelFollowing([{ status: 400, error }, checkReply([{}])], {
      contextTokens: 128_000,
    });
    expect((await checkSentences({ source: long, language: 'en', sentences: [OPENED], model })).checked).toBe(
      'claims',
    );
    expect(requests.map(({ body }) => estimatePrompt(body.messages) < 2000)).toEqual([false, true]);
  });

  test.each([
    ['no excerpt', []],
    ['a passage that was not shown', [300]],
  ])('is not blamed on the strength of %s', async (_, passages) => {
    const { checked, sentences } = await checkLong([{}, { passages, faults: ['Bergen'] }]);
    expect([checked, sentences[1].unsupported]).toEqual(['names', []]);
  });
});
