import { expect, it } from 'vitest';
import { readJsonLines } from '../../src/evaluation/json-lines.ts';
import {
  articleLineSchema,
  ballotLineSchema,
  chainLineSchema,
  referenceOf,
} from '../../src/evaluation/records.ts';
import { fileOf, scratchFolder } from './samples.ts';

const read = (content: Parameters<typeof fileOf>[0]) => readJsonLines(fileOf(content), articleLineSchema);

it('reads past a BOM, CRLF and blank lines, and keeps the real line numbers', async () => {
  expect(await read('\uFEFF{"article":"a"}\r\n\r\n \t\n{"article":"b\u2028c"}')).toEqual([
    { article: 'a', line: 1 },
    { article: 'b\u2028c', line: 4 },
  ]);
});

it('reports every bad line by number and cause', async () => {
  const lines = [
    '{"article":"a"}',
    '{"article":',
    '[1]',
    '{"text":"a"}',
    '{"article":3}',
    '{"article":" "}',
    '{}',
  ];
  const { message } = await read(lines.join('\n')).catch((error) => error);
  expect(message).toContain('6 bad lines');
  expect(message.split('\n').slice(1)).toEqual([
    expect.stringMatching(/^ {2}line 2: not valid JSON/),
    '  line 3: must be a JSON object',
    '  line 4, line 7: article is missing',
    '  line 5: article must be a string',
    '  line 6: article is empty',
  ]);
});

it('keeps the report on a thousand bad lines short and free of control characters', async () => {
  const lines = Array.from({ length: 1000 }, (_, at) => `\u001b[2J${at}`);
  const { message } = await read(lines.join('\n')).catch((error) => error);
  expect(message).toContain('1,000 bad lines');
  expect(message.split('\n').length).toBeLessThan(15);
  expect(message).not.toContain('\u001b');
});

it.each([
  ['Latin-1', Buffer.from('{"article":"café"}', 'latin1')],
  ['UTF-16', Buffer.from('{"article":"a"}', 'utf16le')],
])('refuses %s rather than misread it', async (_, bytes) => {
  await expect(read(bytes)).rejects.toMatchObject({ code: 'eval_not_utf8', values: { line: 1 } });
});

it('refuses an empty file, a missing one and a folder', async () => {
  await expect(read('\n\n')).rejects.toMatchObject({ code: 'eval_empty' });
  await expect(readJsonLines(`${scratchFolder()}/none`, articleLineSchema)).rejects.toThrow('no such file');
  await expect(readJsonLines(scratchFolder(), articleLineSchema)).rejects.toMatchObject({
    code: 'eval_unreadable',
  });
});

it('refuses an id that a number cannot hold exactly', async () => {
  await expect(read('{"id":12345678901234567890,"article":"a"}')).rejects.toThrow('id must be a string');
});

it('takes the human summary from either field, as text or as a list', async () => {
  const lines = await read([
    { article: 'a', reference: 'One.' },
    { article: 'a', reference: '', highlights: ['One.', 'Two.'] },
    { article: 'a', reference: null },
  ]);
  expect(lines.map(referenceOf)).toEqual(['One.', 'One.\nTwo.', undefined]);
});

it.each([
  [{ steps: [] }, 'steps is empty'],
  [{ steps: [{ summary: 'a' }, {}] }, 'steps[1].summary is missing'],
  [{ steps: Array(6).fill({ summary: 'a' }) }, 'steps must hold at most 5 steps'],
])('names the fault in a chain: %j', async (line, cause) => {
  await expect(readJsonLines(fileOf([{ article: 'a', ...line }]), chainLineSchema)).rejects.toThrow(cause);
});

it.each([
  [{ votes: [0] }, 'votes[0] must be a step number from 1 to 5'],
  [{ votes: [2, 2.5] }, 'votes[1] must be a step number'],
  [{ votes: [3], steps: [{}, {}] }, "votes name a step past the chain's last, 2"],
])('refuses a vote for no step: %j', async (line, cause) => {
  await expect(readJsonLines(fileOf([line]), ballotLineSchema)).rejects.toThrow(cause);
});

it('reads no-break spaces in summaries as spaces', async () => {
  const file = fileOf([{ article: 'a', steps: [{ summary: 'New\u00a0York' }], vanilla: 'Old\u202fYork' }]);
  expect(await readJsonLines(file, chainLineSchema)).toMatchObject([
    { steps: [{ summary: 'New York' }], vanilla: 'Old York' },
  ]);
});
