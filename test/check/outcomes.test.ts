import { expect, test } from 'vitest';
import { checkSentences } from '../../src/check/check.ts';
import { applyToOutcome, outcomeLine } from '../../src/check/outcomes.ts';
import { sourceOf } from '../support/sources.ts';
import { checkReply, modelFollowing } from './set-up.ts';

const place = (n) => ({ message: `https://example.slack.com/archives/C1/p${n}`, time: '2031-03-04 09:30' });
const source = {
  ...sourceOf(''),
  passages: [
    { speaker: 'Tom', text: 'Could someone stub the tax sandbox?', place: place(1) },
    { speaker: 'Priya', text: 'on it, by thursday', place: place(2) },
  ],
};
const todo = {
  kind: 'todo',
  sentence: 'Stub the tax sandbox',
  owner: 'Priya',
  due: 'Thursday',
  support: [],
  unsupported: [],
};

async function checked(outcome, entry?) {
  const model = entry && (await modelFollowing([checkReply([{ passages: [2], ...entry }])])).model;
  const { sentences } = await checkSentences({
    source,
    language: 'en',
    sentences: [outcomeLine(outcome)],
    model,
  });
  return applyToOutcome(outcome, sentences[0]);
}

test('an outcome’s owner and date are checked without a model', async () => {
  expect((await checked(todo)).unsupported).toEqual([]);
  expect((await checked({ ...todo, owner: 'Okafor', due: 'Friday' })).unsupported).toEqual([
    'Okafor',
    'Friday',
  ]);
});

test('the wrong owner is corrected, and the outcome leads to the message', async () => {
  expect(
    await checked({ ...todo, owner: 'Tom' }, { faults: ['Tom'], correction: outcomeLine(todo) }),
  ).toEqual({
    ...todo,
    support: ['Priya: on it, by thursday'],
    places: [place(2)],
  });
});

test('a correction can reopen a decision and drop its owner', async () => {
  const entry = { faults: ['decided'], correction: 'open: Stub the tax sandbox' };
  const { kind, owner, due } = await checked({ ...todo, kind: 'decided' }, entry);
  expect([kind, owner, due]).toEqual(['open', undefined, undefined]);
});

test.each([
  ['owner: Priya', 'Priya'],
  ['todo', 'Stub the tax sandbox'],
])('a fault in %j is pointed out in words that a reader sees', async (fault, shown) => {
  expect((await checked(todo, { faults: [fault] })).unsupported).toEqual([shown]);
});

test('the writer’s citation stays unless the check cites other messages', async () => {
  const support = ['Priya: on it, by thursday', 'Tom: Could someone stub the tax sandbox?'];
  expect((await checked({ ...todo, support }, {})).support).toEqual(support);
  expect((await checked({ ...todo, support: ['Tom: Hello.'] }, {})).support).toEqual([support[0]]);
});

test('a correction that drops the line’s form is not taken, so the owner is not lost', async () => {
  const entry = { faults: ['tax'], correction: 'Stub the sandbox' };
  expect(await checked(todo, entry)).toMatchObject({
    sentence: todo.sentence,
    owner: 'Priya',
    unsupported: ['tax'],
  });
});
