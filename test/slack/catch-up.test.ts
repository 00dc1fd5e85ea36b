import { expect, test } from 'vitest';
import { intentOf } from '../../src/slack/input/intent.ts';

const meant = (text, setting = {}) => intentOf({ text }, { botUser: 'UBOT', ...setting });
const GENERAL = '<#C1|general>';

test.each([
  ['catchup', {}],
  ['<@UBOT> catch me up, please', {}],
  ['what did I miss?', {}],
  ['What did I miss while I was away?', {}],
  ['what’s new here?', {}],
  ['summarize this channel', {}],
  ['このチャンネルを要約して', {}],
  ['キャッチアップ', {}],
  ['recap', {}],
  ['recap pls', {}],
  ['catch me up, I have a meeting at 9am', {}],
  ['catch me up before my 11am', {}],
  ['happy Monday! catch me up', {}],
  ['catch me up, I’m off tomorrow', {}],
  ['good morning! busy day today, what did I miss?', {}],
  ['I’m back today after a week off, catch me up', { period: 'a week' }],
  ['catch me up, last 3 days', { period: 'last 3 days' }],
  ['anything important happen here this week?', { period: 'this week' }],
  ['今日から復帰しました。キャッチアップお願いします', {}],
  ['今日もよろしく！このチャンネルの要約お願いします', {}],
  ['休み明けです、見逃したことある？', {}],
  ['お疲れさまです。今週の流れをざっくりまとめてもらえますか？', { period: '今週' }],
  ['what’d I miss', {}],
  ['morning! what did I miss?', {}],
  ['good morning, catch me up', {}],
  ['Afternoon! catch me up pls', {}],
  ['catch me up on this morning', { period: 'on this morning' }],
  ['morning! back from 2 weeks PTO, what did I miss', { period: '2 weeks' }],
  ['3日間休んでました。キャッチアップお願いします🙏', { period: '3日間' }],
  ['休んでた間に何かあった？', {}],
  ['未読まとめて', {}],
  ['昨日の流れを教えてください', { period: '昨日' }],
  ['休み中に何があった？', {}],
  ['最近のまとめ', {}],
  ['今週何があったか教えて', { period: '今週' }],
  ['catch me up, I was out since Thursday', { period: 'since Thursday' }],
  [GENERAL, { channel: 'C1' }],
  ['last 7 days', { period: 'last 7 days' }],
  ['3d', { period: '3d' }],
  ['recap of this week', { period: 'of this week' }],
  ['what happened yesterday?', { period: 'yesterday' }],
  ['summarize the last 24 hours', { period: 'the last 24 hours' }],
  ['summarize today’s messages', { period: 'today’s' }],
  [`catchup ${GENERAL} since Monday`, { channel: 'C1', period: 'since Monday' }],
  [`what did I miss in ${GENERAL} since 9am?`, { channel: 'C1', period: 'since 9am' }],
  [`catch me up on <#C1>`, { channel: 'C1' }],
  ['今週のまとめ', { period: '今週' }],
  ['過去7日間のまとめ', { period: '過去7日間' }],
  ['昨日から何があった？', { period: '昨日から' }],
  [`${GENERAL} の今日のやり取りをまとめてください`, { channel: 'C1', period: '今日' }],
  ['catchup 3d --lang ja --step 5', { period: '3d' }, { language: 'ja', step: 5 }],
  ['catch me up in Japanese', {}, { language: 'ja' }],
  ['last week --focus "pricing"', { period: 'last week' }, { focus: 'pricing' }],
  ['catch me up on pricing since Monday', { period: 'since Monday' }, { focus: 'pricing' }],
  ['what happened in the standup?', {}, { focus: 'in the standup' }],
  [`catchup ${GENERAL} on v2`, { channel: 'C1' }, { focus: 'v2' }],
  ['料金を中心に今週のまとめ', { period: '今週' }, { focus: '料金' }],
])('“%s” asks for a catch-up', (text, subject, options?) => {
  expect(meant(text)).toEqual({
    kind: 'job',
    job: 'catchup',
    subjects: [{ kind: 'channel', ...subject }],
    asked: { options: { ...options, private: true } },
  });
});

test.each([
  ['catch me up', { threadTs: '1.1' }],
  [`was this announced in ${GENERAL}?`, { threadTs: '1.1' }],
  ['since when?', { threadTs: '1.1' }],
  ['good morning', {}],
  ['thanks for today', {}],
  ['what happened to the budget?', { isDm: true }],
  ['on Monday?', { isDm: true }],
  ['focus on March', { isDm: true }],
  ['catch me up on https://example.com/news', {}],
  ['https://example.com/#intro last 7 days', {}],
  ['summarize the file above from yesterday', {}],
  ['The meeting moved to Monday', {}],
  ['#42 is fixed', {}],
])('“%s” doesn’t, given %j', (text, setting) => {
  expect(meant(text, setting)).not.toMatchObject({ job: 'catchup' });
  expect(meant(text, setting)).not.toMatchObject({
    failure: { code: expect.stringMatching(/period|channel/) },
  });
});

test('under a recap, “what happened” to something is a question', () => {
  expect(meant('what happened to the venue?', { threadTs: '1.1', isDm: true })).toMatchObject({
    job: 'question',
  });
});

test('in a thread, naming the channel means the channel', () => {
  expect(meant('summarize this channel', { threadTs: '1.1' })).toMatchObject({ job: 'catchup' });
});

test.each(['catchup bananas', 'catchup since the offsite', 'catchup last 7 dyas', 'catchup 7'])(
  '“%s” is refused',
  (text) => {
    expect(meant(text)).toMatchObject({ failure: { code: 'bad_period', values: { period: text.slice(8) } } });
  },
);
