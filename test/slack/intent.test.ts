import { expect, test } from 'vitest';
import { intentOf, intentOfShortcut } from '../../src/slack/input/intent.ts';

const LONG = 'The harbour was quiet and the boats were all tied up for the night. '.repeat(4).trim();
const LINK = '<https://example.com/a>';
const DOMAIN = '<http://example.com|example.com>';
const screenshot = { id: 'F1', mimetype: 'image/png' };
const report = { id: 'F2', mimetype: 'application/pdf' };

const meaning = (intent) => intent.subjects?.map(({ kind, id }) => id ?? kind).join() ?? intent.kind;

test.each([
  ['text', { text: LONG, files: [screenshot] }],
  ['link', { text: LINK, files: [screenshot] }],
  ['F2', { text: LONG, files: [screenshot, report] }],
  ['F1', { text: '', files: [screenshot] }],
  ['link', { text: DOMAIN }],
  ['link', { text: `${LINK} is about ${DOMAIN} ${LINK}` }],
  ['help', { text: '<@UBOT> ヘルプ' }],
  ['help', { text: '--help' }],
])('outside a thread, %s is meant by %j', (expected, content) => {
  expect(meaning(intentOf(content, 'UBOT'))).toBe(expected);
  if (expected !== 'help') expect(meaning(intentOfShortcut(content))).toBe(expected);
});

test.each([
  ['conversation', `<@UBOT> what did this thread say about ${DOMAIN}?`],
  ['link', `<@UBOT> ${DOMAIN}`],
  ['topic', '<@UBOT>'],
  ['topic', '日本語で'],
  ['nothing', 'ありがとう'],
  ['nothing', 'thanks!'],
])('in a thread, %s is meant by “%s”', (expected, text) => {
  expect(meaning(intentOf({ text }, 'UBOT', '1.000001'))).toBe(expected);
});
