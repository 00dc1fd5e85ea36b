import { expect, onTestFinished, test } from 'vitest';
import { stepAt } from '../../src/density/chain.ts';
import { chainSchema } from '../../src/density/chain-schema.ts';
import { createModel } from '../../src/model/model.ts';
import { estimatePrompt } from '../../src/model/tokens.ts';
import { shorten } from '../../src/recap/excerpts.ts';
import { linksOf, textOf } from '../../src/recap/lines.ts';
import { outlinePosts, writeRecap } from '../../src/recap/recap.ts';
import { startModelServer } from '../support/model-server.ts';

const START = Date.parse('2027-03-01T09:00Z');
const reader = { id: 'Maya', name: 'Maya' };

/** Each row is a post's minute, its author and its text. Its link is its position, from 1. */
const postsOf = (rows) =>
  rows.map(([minute, speaker, text, more], at) => ({
    speaker,
    author: speaker,
    text,
    at: START + minute * 60_000,
    mentions: [...text.matchAll(/@(\w+)/g)].map(([, name]) => name),
    place: { message: String(at + 1), time: '2027-03-01 09:00' },
    ...more,
  }));

async function recap(rows, options = {}) {
  const outline = await outlinePosts(postsOf(rows), reader);
  return chainSchema.parse(
    await writeRecap(outline, { title: '#ops', reader, model: undefined, ...options }),
  );
}

async function fakeModel(script, settings = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { requests: server.requests, model: createModel({ ...server.settings, ...settings }) };
}

const linesOf = (chain, section, step = 3) =>
  stepAt(chain, step).sources.filter((line) => line.section === section);
const links = (line) => linksOf(line).map((place) => 'message' in place && Number(place.message));
const isCheck = ({ prompt }) => prompt.includes('Check each numbered sentence');
const reply = (...lines) => JSON.stringify({ lines, focusAbsent: false });
const topic = (title, passages, ...steps) => ({ kind: 'topic', title, passages, steps });

const WEEK = [
  [0, 'Theo', 'Which city should we pick for the spring offsite, Barcelona or Berlin?'],
  [2, 'Priya', 'Barcelona has the better weather, and the offsite hotel there is cheap.'],
  [5, 'Theo', 'Then we are going with Barcelona for the offsite.'],
  [6, 'Yuki', 'Hello, does anyone know why the nightly backup job failed on the staging database?'],
  [9, 'Gil', '@Yuki the disk was full. I have doubled it, and the backup ran again.'],
  [300, 'Priya', '@Maya can you approve the $900 invoice from Acme by Friday?'],
  [3000, 'Priya', 'The offsite hotel in Barcelona is full that spring week.'],
  [3003, 'Theo', 'Change of plan: the offsite is in Berlin, not Barcelona.'],
];

test('without threads, interleaved talk is told apart, and a subject that returns ends as it stands', async () => {
  const chain = await recap(WEEK);
  expect(linesOf(chain, 'topics').map(links)).toEqual([
    [1, 8],
    [4, 5],
  ]);
  for (const { step, summary } of chain.steps) {
    expect(summary).toMatch(/^Priya: @Maya can you approve/);
    expect(linesOf(chain, 'topics', step)[0].sentence).toMatch(/the offsite is in Berlin, not Barcelona\.$/);
  }
  expect(chain.steps[4].entities).toBeGreaterThan(chain.steps[0].entities);
});

test('what is unanswered comes first, a name counts only as a call, and the surplus is counted', async () => {
  const asks = Array.from({ length: 5 }, (_, at) => [1000 * (at + 1), 'Gil', `@Maya please sign form ${at}`]);
  const chain = await recap([
    [0, 'Theo', '@Maya are you in today?'],
    [1, 'Maya', 'Yes, @Theo.'],
    ...asks,
    [7000, 'Theo', 'I met Maya at the station.'],
    [8000, 'Yuki', 'Mayaさん、見積もりの確認をお願いします。'],
  ]);
  expect(linesOf(chain, 'forYou').flatMap(links)).toEqual([9, 7, 6, 5, 4]);
  expect(chain.leftOut.mentions).toBe(2);
});

test('an app’s alerts make one line, in which a rare one isn’t lost among routine ones', async () => {
  const alerts = Array.from({ length: 50 }, (_, at) => [
    at * 60,
    'ci',
    at === 20 ? 'Production is down' : `Build ${at} passed`,
    { isByApp: true },
  ]);
  const chain = await recap(alerts);
  expect(stepAt(chain, 3).summary).toBe('ci ×50: Production is down; Build 49 passed (×49)');
});

test('seven topics are shown, the next are named, and the rest are counted', async () => {
  const rows = Array.from({ length: 15 }, (_, at) => [
    at,
    'Gil',
    `Item${'abcdefghijklmno'[at]}x`,
    { thread: `${at}` },
  ]);
  const chain = await recap(rows);
  expect(linesOf(chain, 'topics')).toHaveLength(7);
  expect(chain.leftOut).toMatchObject({ subjects: { length: 4 }, conversations: 4 });
});

test('a model’s lines keep only real links, are checked, and can’t hide a mention', async () => {
  const steps = ['The offsite moved.', 'The offsite is in Berlin.', 'The offsite is in Berlin, says Helga.'];
  const { model } = await fakeModel([
    reply(topic('Offsite', [1, 99, 8], ...steps), topic('Invented', [0, 400], 'Nothing like it.'), {
      kind: 'leftOut',
      title: 'Backups',
      passages: [4],
      steps: [],
    }),
    'no verdicts',
  ]);
  const chain = await recap(WEEK, { model });
  expect(chain).toMatchObject({ writer: 'model', checked: 'names', steps: { length: 5 } });
  expect(linesOf(chain, 'topics', 2).map((line) => [textOf(line), links(line)])).toEqual([
    ['Offsite: The offsite is in Berlin.', [1, 8]],
  ]);
  expect(chain.steps.map(({ unsupported }) => unsupported.join())).toEqual([
    '',
    '',
    'Helga',
    'Helga',
    'Helga',
  ]);
  expect(linesOf(chain, 'forYou').flatMap(links)).toEqual([6]);
  expect(chain.leftOut.subjects).toMatchObject([{ sentence: 'Backups', places: [{ message: '4' }] }]);
});

test('the check’s correction replaces a withdrawn plan', async () => {
  const checks = [
    { sentence: 1, passages: [1], quotes: [], faults: [], correction: '' },
    {
      sentence: 2,
      passages: [8],
      quotes: [],
      faults: ['Barcelona'],
      correction: 'The offsite is in Berlin.',
    },
  ];
  const { model } = await fakeModel([
    reply(topic('Offsite', [1, 3], 'The offsite is in Barcelona.')),
    JSON.stringify({ checks }),
  ]);
  const chain = await recap(WEEK, { model });
  expect(chain.checked).toBe('claims');
  expect(stepAt(chain, 3)).toMatchObject({ corrected: true, summary: expect.stringMatching(/Berlin\.$/) });
});

test.each(['I cannot help with that.', reply(topic('Offsite', [77], 'It moved.'))])(
  'a reply with no usable line is a failure: %s',
  async (text) => {
    const { model } = await fakeModel([text]);
    await expect(recap(WEEK, { model })).rejects.toMatchObject({ code: 'model_malformed' });
  },
);

test('a small model is not called, and can’t translate', async () => {
  const { model, requests } = await fakeModel(['unused'], { small: true });
  expect((await recap(WEEK, { model })).writer).toBe('extractive');
  await expect(recap(WEEK, { model, language: 'ja' })).rejects.toMatchObject({ code: 'cannot_translate' });
  expect(requests).toEqual([]);
});

test.each([4096, 32_000])(
  'in a window of %i, 5,000 messages are all read, and the one that matters is linked',
  async (contextTokens) => {
    const rows = Array.from({ length: 5000 }, (_, at) => [
      at * 7,
      `Person ${at % 9}`,
      at === 1234 ? 'The warehouse lease is signed.' : `routine remark #${at}, about the usual small things`,
    ]);
    const { model, requests } = await fakeModel(
      (request) => {
        const id = Number(/\[(\d+)\][^\n]*warehouse/.exec(request.prompt)?.[1] ?? 1);
        if (isCheck(request)) return 'no verdicts';
        return request.prompt.includes('"keep"')
          ? JSON.stringify({ keep: [id, 2, 3] })
          : reply(topic('Lease', [id], 'The warehouse lease is signed.'));
      },
      { contextTokens },
    );
    const chain = await recap(rows, { model });
    expect(chain.condensed).toBe(true);
    expect(linesOf(chain, 'topics').map(links)).toEqual([[1235]]);
    expect(new Set(requests.flatMap(({ prompt }) => prompt.match(/#\d+,/g) ?? [])).size).toBe(4999);
    for (const { body } of requests)
      expect(estimatePrompt(body.messages as never)).toBeLessThan(contextTokens);
  },
  60_000,
);

test('a server that reports an overflow gets a smaller prompt', async () => {
  const rows = Array.from({ length: 600 }, (_, at) => [
    at,
    'Gil',
    `remark ${at} about the usual small things`,
  ]);
  const error = {
    code: 'context_length_exceeded',
    message: 'This model’s maximum context length is 8192 tokens.',
  };
  const { model } = await fakeModel(
    ({ prompt }) => {
      if (prompt.length > 24_000) return { status: 400, error };
      return prompt.includes('"keep"') ? '{"keep":[1,2]}' : reply(topic('Remarks', [1], 'Gil made remarks.'));
    },
    { contextTokens: 100_000 },
  );
  expect(await recap(rows, { model })).toMatchObject({ writer: 'model', condensed: true });
});

test.each([
  ['one two\nthree', 5, 'one two three'],
  ['one two three four', 2, 'one two…'],
  ['会場は食堂に決まりました', 2, '会場は食堂に…'],
  [`see https://example.com/${'a'.repeat(500)}`, 5, `see https://example.com/${'a'.repeat(60)}…`],
])('%j in %i words', (text, words, expected) => expect(shorten(text, words)).toBe(expected));
