import { expect, test } from 'vitest';
import { leadsIntoSlack, parsePermalink } from '../../src/slack/input/permalink.ts';
import { createEditBudget } from '../../src/slack/outbox/edit-budget.ts';
import { takesToken } from '../../src/slack/reading/file.ts';

test.each([
  ['https://files.slack.com/files-pri/T1-F1/a.pdf', true],
  ['http://files.slack.com/files-pri/T1-F1/a.pdf', false],
  ['https://files.slack.com.example.com/a', false],
  ['https://files.slack.com@example.com/a', false],
  ['https://files.slack.com:8443/a', false],
  ['https://slack-files.com/a', false],
])('the bot token goes to %s: %s', (link, expected) => {
  expect(takesToken(new URL(link), undefined)).toBe(expected);
});

test.each([
  ['https://acme.slack.com/archives/C1/p1700000000000100', true],
  ['https://acme.enterprise.slack.com/files/U1/F1/a.pdf', true],
  ['https://slack.com/blog/news', false],
  ['https://notslack.com/archives/C1/p1700000000000100', false],
])('%s leads into a workspace: %s', (link, expected) => {
  expect(leadsIntoSlack(link, 'https://acme.slack.com/')).toBe(expected);
});

test('a permalink to a reply names its thread', () => {
  expect(
    parsePermalink('https://acme.slack.com/archives/C1/p1700000001000200?thread_ts=1700000000.000100&cid=C1'),
  ).toEqual({
    channel: 'C1',
    ts: '1700000001.000200',
    threadTs: '1700000000.000100',
  });
});

test('progress stops while there are still edits enough for every open card', () => {
  const budget = createEditBudget();
  const open = Array.from({ length: 10 }, () => budget.reserve());
  let spent = 0;
  for (; budget.hasSpare(); spent++) budget.spend();
  expect(spent).toBeGreaterThan(20);
  expect(50 - spent).toBeGreaterThanOrEqual(2 * open.length);
  for (const free of open) free();
  expect(budget.hasSpare()).toBe(true);
});
