import { expect, test } from 'vitest';
import { defaultPeriod, findPeriod, onClock, readPeriod } from '../../src/recap/period.ts';

const ZONE = 'Asia/Tokyo';
/** A Wednesday. In UTC it is still Tuesday. */
const NOW = Date.parse('2027-03-17T08:30+09:00');
const shown = (moment) =>
  moment === NOW ? 'now' : new Date(onClock(moment, ZONE)).toISOString().slice(5, 16).replace('T', ' ');

test.each([
  [
    '03-15 00:00',
    'now',
    ['since Monday', 'from mon', 'this week', "this week's", '今週', '月曜から', '月曜日以降'],
  ],
  ['03-15 00:00', 'now', ['since the 15th', 'since March 15', 'since 2027-03-15', '3月15日から', '15日から']],
  [
    '03-15 00:00',
    'now',
    ['since 2 days ago', 'since the start of the week', '一昨日から', '2日前から', '3/15から'],
  ],
  ['03-12 00:00', 'now', ['since Friday', 'since last Friday', '金曜から', '先週の金曜日から']],
  ['03-11 00:00', 'now', ['since Thursday', '木曜から']],
  [
    '03-10 08:30',
    'now',
    ['last 7 days', 'for the past week', 'the last week', 'over the last seven days', '1w'],
  ],
  ['03-10 08:30', 'now', ['過去7日間', '過去７日間', '直近1週間', 'ここ一週間', '7日分']],
  ['03-14 08:30', 'now', ['3d', '3 days', '72h', 'the last few days', '三日間', 'ここ数日']],
  ['02-15 08:30', 'now', ['1m', '30 days']],
  ['03-17 08:00', 'now', ['30m']],
  ['03-17 06:30', 'now', ['2h', 'last two hours', 'the past couple of hours', 'since 2 hours ago', '2時間']],
  ['03-17 08:00', 'now', ['30m', 'last 30 minutes', 'the last half hour', 'since 8am', '8時から', '30分']],
  ['03-16 09:00', 'now', ['since 9am', 'since 9:00', 'since yesterday at 9am', '9時から', '昨日の9時から']],
  ['03-16 12:00', 'now', ['since yesterday afternoon', 'since noon', 'since lunch', '昨日の午後から']],
  ['03-16 00:00', 'now', ['since yesterday', '昨日から', 'yesterday and today']],
  ['03-16 18:00', 'now', ['overnight', 'since last night', '昨夜から']],
  ['03-17 00:00', 'now', ['today', 'this morning', 'since Wednesday', '今日', '今朝から', '今日の分']],
  ['03-16 00:00', '03-17 00:00', ['yesterday', 'on Tuesday', '昨日']],
  ['03-08 00:00', '03-15 00:00', ['last week', '先週']],
  ['03-08 00:00', 'now', ['since last week', '先週から']],
  ['03-13 00:00', '03-15 00:00', ['over the weekend', 'last weekend', '週末']],
  ['03-01 00:00', 'now', ['this month', 'since March', '今月', '3月']],
  ['02-01 00:00', '03-01 00:00', ['last month', 'in February', '先月', '2月']],
  ['02-15 08:30', 'now', ['last 30 days', 'the past month', '1か月']],
  ['12-24 00:00', 'now', ['since Dec 24', '12月24日から']],
  [
    '03-12 00:00',
    '03-16 00:00',
    ['from Friday to Monday', 'between March 12 and March 15', '金曜から月曜まで'],
  ],
  ['03-08 00:00', '03-13 00:00', ['Monday to Friday', 'mon-fri', 'March 8-12', '3/8〜3/12']],
])('from %s to %s: %j', async (from, to, spellings) => {
  for (const typed of spellings) {
    expect.soft(findPeriod(typed.normalize('NFKC')), typed).toEqual({ start: 0, end: typed.length });
    const period = await readPeriod(typed, NOW, ZONE).catch(() => ({ from: 0, to: 0 }));
    expect.soft([typed, shown(period.from), shown(period.to)]).toEqual([typed, from, to]);
  }
});

test('a day starts at midnight on the asker’s clock, even if the clocks have changed since', async () => {
  const { from } = await readPeriod('since Friday', NOW, 'America/New_York');
  expect(new Date(from).toISOString()).toBe('2027-03-12T05:00:00.000Z');
});

test.each([
  'since the offsite',
  'tomorrow',
  'next week',
  'next Friday',
  '0 days',
  'Feb 30',
  'bananas',
  '明日',
])('“%s” is no period in the past', (typed) =>
  expect(readPeriod(typed, NOW, ZONE)).rejects.toMatchObject({ code: 'bad_period' }),
);

test.each(['last 100 days', 'last year', 'since 2020-01-01', '6 months', '過去1年間', '半年'])(
  '“%s” is past the limit',
  (typed) => expect(readPeriod(typed, NOW, ZONE)).rejects.toMatchObject({ code: 'period_too_long' }),
);

test.each(['in 50 words', 'may I have the pricing', 'on the launch', '3行で'])(
  '“%s” names no period',
  (words) => expect(findPeriod(words)).toBeUndefined(),
);

test('the default runs from the last catch-up, within the limit, and else is a day', () => {
  const DAY = 86_400_000;
  expect(defaultPeriod(undefined, NOW)).toEqual({ from: NOW - DAY, to: NOW });
  expect(defaultPeriod(NOW - 5 * DAY, NOW).from).toBe(NOW - 5 * DAY);
  expect(defaultPeriod(NOW - 400 * DAY, NOW).from).toBe(NOW - 90 * DAY);
});
