import { expect, test } from 'vitest';
import { estimateTokens } from '../../../src/model/tokens.ts';
import { chainReply, type ModelRequest, type Reply } from '../../support/model-server.ts';
import { sourceOf } from '../../support/sources.ts';
import { BRIDGE, BRIDGE_JA, CHAIN } from './bridge.ts';
import { setUp } from './set-up.ts';

const SMALL = { contextTokens: 4096 };
const FILLER =
  'The committee then turned to routine matters and heard a report on the state of the drains.\n\n';
const LAST_FACT = 'The ferry is called Kingfisher.';
const LONG = sourceOf(`${BRIDGE}\n\n${FILLER.repeat(3000)}${LAST_FACT}`);

const isNotes = ({ body }: ModelRequest): boolean => !body.response_format;
const quoted = ({ prompt }: ModelRequest): string => /\n\n(\[.*)\n<\/source>/s.exec(prompt)?.[1] ?? '';
/** Notes that keep how each part ends. */
const takeNotes = (request: ModelRequest): Reply =>
  isNotes(request) ? quoted(request).slice(-900) : chainReply(CHAIN);

test('a long source is read whole, condensed until it fits, and its last page reaches the chain', async () => {
  const { write, requests } = await setUp(takeNotes, SMALL);
  const { final } = await write({ words: 40 }, LONG);
  const notes = requests.filter(isNotes).map(quoted);
  expect(notes.filter((part) => part.includes(LAST_FACT)).length).toBeGreaterThan(1);
  expect(notes.join('').split('drains').length).toBeGreaterThan(3000);
  expect(requests.at(-1)?.prompt).toContain(LAST_FACT);
  expect(final.condensed).toBe(true);
  for (const { prompt, body } of requests)
    expect(estimateTokens(prompt) + Number(body.max_tokens)).toBeLessThanOrEqual(SMALL.contextTokens);
});

test('notes keep the numbers of their passages, and a number from outside their part is not believed', async () => {
  const { write, requests } = await setUp((request) => {
    if (!isNotes(request)) return chainReply(CHAIN);
    return `- ${quoted(request).split('\n').at(-1)}\n[9999] Said in passing.`;
  }, SMALL);
  const { final } = await write({ words: 40 }, sourceOf(`${BRIDGE}\n\n${FILLER.repeat(200)}${LAST_FACT}`));
  expect(requests.at(-1)?.prompt).toContain(`\n[204] ${LAST_FACT}\n[204] Said in passing.`);
  expect(final.notesCut).toBeUndefined();
});

test('one endless paragraph is read in parts too', async () => {
  const { write, requests } = await setUp(takeNotes, SMALL);
  await write({ words: 40 }, sourceOf(`${FILLER.trim()} `.repeat(400) + LAST_FACT));
  expect(requests.length).toBeGreaterThan(3);
  expect(requests.at(-1)?.prompt).toContain(`[1] `);
  expect(requests.at(-1)?.prompt).toContain(LAST_FACT);
});

test('notes that end at their limit are reported', async () => {
  const cut: Reply = { text: '[1] Harwick voted to', finishReason: 'length' };
  const { write } = await setUp((request) => (isNotes(request) ? cut : chainReply(CHAIN)), SMALL);
  expect((await write({ words: 40 }, sourceOf(`${BRIDGE}\n\n${FILLER.repeat(200)}`))).final.notesCut).toBe(
    true,
  );
});

const OVERFLOW: Reply = { status: 400, error: { code: 'context_length_exceeded' } };

test('a server whose window is smaller than was thought gets notes instead', async () => {
  const { write, requests } = await setUp(
    (request) => (request.prompt.length > 30_000 ? OVERFLOW : takeNotes(request)),
    { contextTokens: 128_000 },
  );
  const { final } = await write({ words: 40 }, LONG);
  expect(final).toMatchObject({ stage: 'final', condensed: true });
  expect(final.defect).toBeUndefined();
  expect(requests.at(-1)?.prompt).toContain(LAST_FACT);
});

test('a server that states its window is refused only once', async () => {
  const stated: Reply = {
    status: 400,
    error: { message: 'This model’s maximum context length is 8192 tokens.' },
  };
  const overflows = ({ prompt }: ModelRequest): boolean => estimateTokens(prompt) > 8192;
  const { write, requests } = await setUp((request) => (overflows(request) ? stated : takeNotes(request)), {
    contextTokens: 128_000,
  });
  expect((await write({ words: 40 }, LONG)).final.condensed).toBe(true);
  expect(requests.filter(overflows)).toHaveLength(1);
});

test('a server that takes nothing is given up on', async () => {
  const { write, requests } = await setUp([OVERFLOW], { contextTokens: 128_000 });
  await expect(write()).rejects.toMatchObject({ code: 'model_context' });
  expect(requests).toHaveLength(2);
});

test('steps are checked against the source, not the notes', async () => {
  const drafts = CHAIN.map((draft) => ({ ...draft, summary: draft.summary.replace('Harwick', 'Dunmore') }));
  const { write } = await setUp(
    (request) => (isNotes(request) ? 'Dunmore voted.' : chainReply(drafts)),
    SMALL,
  );
  const { final } = await write({ words: 40 }, sourceOf(`${BRIDGE}\n\n${FILLER.repeat(200)}`));
  expect(final.steps[2]?.unsupported).toEqual(['Dunmore']);
});

test.each<[string, Reply]>([
  ['model_quota', { status: 402 }],
  ['model_malformed', ''],
])(
  'a part without notes ends the request with %s, and the remaining calls with it',
  async (code, failure) => {
    const { write, requests } = await setUp(
      (request, index) => (index === 1 ? failure : takeNotes(request)),
      SMALL,
    );
    await expect(write({}, LONG)).rejects.toMatchObject({ code });
    expect(requests.length).toBeLessThan(12);
  },
);

test('notes that are no shorter than their part end the request', async () => {
  const { write } = await setUp((request) => quoted(request), SMALL);
  await expect(write({}, sourceOf(FILLER.repeat(200)))).rejects.toMatchObject({ code: 'model_malformed' });
});

test('a prompt that the server cut never passes for the whole source', async () => {
  const { write } = await setUp([
    { text: chainReply(CHAIN), usage: { prompt_tokens: 2048, completion_tokens: 300 } },
  ]);
  const source = sourceOf(`${BRIDGE}\n\n${FILLER.repeat(400)}`);
  expect((await write({ words: 40 }, source)).final.defect).toBe('source-cut');
});

test.each([
  ['en', BRIDGE],
  ['ja', BRIDGE_JA],
  ['ru', 'Городской совет проголосовал за строительство нового моста через реку.'],
])('200,000 words in %s are within the limits of a small window', async (language, text) => {
  const { writer } = await setUp([], SMALL);
  const source = sourceOf(`${text}\n\n`.repeat(Math.ceil(200_000 / sourceOf(text).words)), language);
  expect(() => writer.check(source, {})).not.toThrow();
});

test('a source that would take too many calls is refused before the first', async () => {
  const { write, requests } = await setUp([], { contextTokens: 2048 });
  const source = sourceOf(BRIDGE_JA.repeat(3000), 'ja');
  await expect(write({ words: 40 }, source)).rejects.toMatchObject({ code: 'model_source_too_long' });
  expect(requests).toHaveLength(0);
});

test('summaries that leave no room for a source are refused', async () => {
  const { writer } = await setUp([], SMALL);
  expect(() => writer.check(LONG, { words: 500 })).toThrow(
    expect.objectContaining({ code: 'model_window_small' }),
  );
});
