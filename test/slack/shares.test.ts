import { expect, test } from 'vitest';
import { isWorthOpening } from '../../src/slack/input/shares.ts';

test.each([
  ['https://arxiv.org/abs/2309.04269', true],
  ['https://example.com/blog/how-login-works', true],
  ['https://example.com/authors/ann?utm_source=feed', true],
  ['https://acme.slack.com/docs/T1/F1', true],
  ['https://acme.slack.com/archives/C1/p1700000000000100', false],
  ['https://us02web.zoom.us/j/123', false],
  ['https://meet.google.com/abc-defg-hij', false],
  ['https://teams.microsoft.com/l/meetup-join/1', false],
  ['https://accounts.example.com/', false],
  ['https://example.com/users/sign_in', false],
  ['https://example.com/invite/Xy12', false],
  ['https://example.com/welcome?login_token=abc', false],
  ['https://example.com/cat.JPG', false],
])('%s is opened unasked: %s', (link, expected) => {
  expect(isWorthOpening(link, 'https://acme.slack.com/')).toBe(expected);
});
