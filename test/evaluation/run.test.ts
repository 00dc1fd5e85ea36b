import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runBatch } from '../../src/evaluation/batch.ts';
import { type RunOptions, writingBatch } from '../../src/evaluation/run.ts';
import type { ModelSettings } from '../../src/model/settings.ts';
import { chainReply, gate, type ModelRequest } from '../support/model-server.ts';
import {
  ARTICLE,
  fileOf,
  JAPANESE_ARTICLE,
  linesOf,
  modelServer,
  NO_LIMITS,
  STEPS,
  scratchFolder,
} from './samples.ts';

const articles = (count: number) =>
  Array.from({ length: count }, (_, id) => ({ id, article: `${ARTICLE} The café is on pier ${id}.` }));

const reply = ({ body }: ModelRequest) =>
  body.response_format ? chainReply(STEPS) : 'A ferry runs in Bergen.';

async function run(
  input: string,
  out: string,
  model?: ModelSettings,
  options: RunOptions = {},
  concurrency = 1,
) {
  return runBatch(input, await writingBatch({ model, ...NO_LIMITS }, options), { out, concurrency });
}

const newPath = () => join(scratchFolder(), 'chains.jsonl');

it('writes each chain with its article, baselines and cost', async () => {
  const server = await modelServer(reply);
  const out = newPath();
  await run(
    fileOf([{ id: 'a', article: ARTICLE, highlights: 'Bergen has a ferry.', votes: [1] }]),
    out,
    server.settings,
    { vanilla: true },
  );
  const [line] = linesOf(out);
  expect(line).toMatchObject({
    id: 'a',
    article: ARTICLE,
    model: 'fake-model',
    steps: STEPS.map(({ summary }) => ({ summary })),
    vanilla: 'A ferry runs in Bergen.',
    reference: 'Bergen has a ferry.',
    usage: { calls: 2 },
  });
  expect(line).not.toHaveProperty('votes');
  expect(server.requests[0]?.prompt).toContain('in English, in at most 70 words');
});

it('asks for a Japanese baseline in characters', async () => {
  const server = await modelServer([{ status: 400 }]);
  await run(fileOf([{ article: JAPANESE_ARTICLE }]), newPath(), server.settings, { vanilla: true });
  expect(server.requests[0]?.prompt).toContain('in Japanese, in at most 182 characters');
});

it('keeps the chain but not a baseline that was cut off', async () => {
  const server = await modelServer([{ text: 'A ferry', finishReason: 'length' }, chainReply(STEPS)]);
  const out = newPath();
  await run(fileOf(articles(1)), out, server.settings, { vanilla: true });
  expect(linesOf(out)[0].steps).toHaveLength(5);
  expect(linesOf(out)[0]).not.toHaveProperty('vanilla');
});

it('has no more articles in progress than allowed', async () => {
  const { until, release } = gate();
  let [open, most] = [0, 0];
  const server = await modelServer(async (request) => {
    most = Math.max(most, ++open);
    if (open === 2) release();
    await until;
    await new Promise((resolve) => setTimeout(resolve, 30));
    open--;
    return reply(request);
  });
  expect(await run(fileOf(articles(6)), newPath(), server.settings, {}, 2)).toMatchObject({ done: 6 });
  expect(most).toBe(2);
});

it('goes on past an article that fails, and tries only that one again', async () => {
  const server = await modelServer((request, index) =>
    index === 2 ? { status: 400, error: { code: 'content_filter' } } : reply(request),
  );
  const [input, out] = [fileOf(articles(3)), newPath()];
  expect(await run(input, out, server.settings)).toMatchObject({
    done: 2,
    failed: [{ line: 2, cause: expect.stringContaining('filter') }],
  });
  expect(await run(input, out, server.settings)).toMatchObject({ done: 3, failed: [] });
  expect(linesOf(out).map(({ id }) => id)).toEqual([0, 2, 1]);
  expect(server.requests).toHaveLength(7);
});

it('stops at a wrong key, hanging up on calls in progress and keeping what is finished', async () => {
  const server = await modelServer([
    chainReply(STEPS),
    { text: chainReply(STEPS), fault: { at: 5, kind: 'stall' } },
    { status: 401 },
  ]);
  const out = newPath();
  await expect(run(fileOf(articles(9)), out, server.settings, {}, 2)).rejects.toMatchObject({
    code: 'model_key',
  });
  await server.requests[1]?.closed;
  expect(server.requests).toHaveLength(4);
  expect(linesOf(out)).toHaveLength(1);
});

it('refuses repeated ids and texts before it writes anything', async () => {
  const out = newPath();
  const input = fileOf([
    { id: 1, article: 'a' },
    { id: '1', article: 'b' },
    { article: 'c' },
    { article: 'c' },
  ]);
  await expect(run(input, out)).rejects.toThrow(
    'line 2: repeats the id of line 1\n  line 4: repeats the text of line 3',
  );
  expect(existsSync(out)).toBe(false);
});

describe('resuming', () => {
  it('knows articles without ids by their text, wherever they have moved', async () => {
    const [first, second] = articles(2).map(({ article }) => ({ article }));
    const out = newPath();
    await run(fileOf([{ ...first }]), out);
    await run(fileOf([{ ...second }, { ...first }]), out);
    expect(linesOf(out).map(({ article }) => article)).toEqual([first?.article, second?.article]);
  });

  it('ends with the same file wherever a write was cut', async () => {
    const [input, out] = [fileOf(articles(2)), newPath()];
    await run(input, out);
    const whole = readFileSync(out);
    const second = whole.indexOf('\n') + 1;
    const insideCharacter = whole.lastIndexOf('é') + 1;
    for (const cut of [
      0,
      1,
      15,
      second - 1,
      second,
      second + 3,
      insideCharacter,
      whole.length - 2,
      whole.length - 1,
    ]) {
      writeFileSync(out, whole.subarray(0, cut));
      await run(input, out);
      expect(readFileSync(out, 'utf8'), `cut at ${cut}`).toBe(whole.toString());
    }
  });

  it.each(['notes', 'notes\n', '{"id":1}', '{"id":"half', '{"recipe":"soup'])(
    'leaves a file that holds %j as it is',
    async (content) => {
      const out = fileOf(content);
      await expect(run(fileOf(articles(1)), out)).rejects.toMatchObject({ code: 'eval_foreign_output' });
      expect(readFileSync(out, 'utf8')).toBe(content);
    },
  );

  it('never writes to its input', async () => {
    const input = fileOf(articles(1));
    await expect(run(input, input)).rejects.toMatchObject({ code: 'eval_foreign_output' });
    expect(linesOf(input)).toEqual(articles(1));
  });

  it('mixes in neither other options nor another text under the same id', async () => {
    const [input, out] = [fileOf(articles(1)), newPath()];
    await run(input, out);
    await expect(run(input, out, undefined, { words: 30 })).rejects.toMatchObject({
      code: 'eval_other_settings',
    });
    await expect(run(fileOf([{ id: 0, article: ARTICLE }]), out)).rejects.toMatchObject({
      code: 'eval_input_changed',
    });
    expect(linesOf(out)).toHaveLength(1);
  });

  it('spends nothing when the results could not be kept', async () => {
    const server = await modelServer(reply);
    for (const out of [scratchFolder(), join(newPath(), 'deeper')])
      await expect(run(fileOf(articles(1)), out, server.settings)).rejects.toMatchObject({
        code: 'eval_unwritable',
      });
    expect(server.requests).toEqual([]);
  });
});
