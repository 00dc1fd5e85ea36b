import { expect, test } from 'vitest';
import { describeSchedule, nextTime, parseSchedule } from '../src/schedule.ts';

test.each([
  ['', 'on weekdays at 9:00'],
  ['weekdays 9am', 'on weekdays at 9:00'],
  ['every weekday at 8.30', 'on weekdays at 8:30'],
  ['Mon-Fri 5 PM', 'on weekdays at 17:00'],
  ['daily 17:30', 'every day at 17:30'],
  ['every morning', 'every day at 9:00'],
  ['every day at 12am', 'every day at 0:00'],
  ['weekly', 'every Monday at 9:00'],
  ['Fridays at noon', 'every Friday at 12:00'],
  ['tues and thurs at 6 in the evening', 'every Tuesday and Thursday at 18:00'],
  ['weekends 10', 'every Sunday and Saturday at 10:00'],
  ['平日9時', 'on weekdays at 9:00'],
  ['平日毎日 ９：１５', 'on weekdays at 9:15'],
  ['毎朝8時半', 'every day at 8:30'],
  ['毎日午後3時', 'every day at 15:00'],
  ['毎週金曜の夕方5時', 'every Friday at 17:00'],
  ['月水金 7時45分', 'every Monday, Wednesday, and Friday at 7:45'],
  ['月曜日から金曜日 10時', 'on weekdays at 10:00'],
])('“%s” is %s', (typed, meaning) => {
  expect(describeSchedule(parseSchedule(typed), 'en')).toBe(meaning);
});

test.each([
  'hourly',
  'monthly',
  '毎月1日',
  '25:00',
  '13pm',
  '9am and 5pm',
  '9am PST',
  'every 2 days',
  'every other monday',
])('“%s” is refused, not guessed at', (typed) => {
  expect(() => parseSchedule(typed)).toThrow('as a schedule');
});

test.each([
  ['weekdays 9am', 'America/New_York', '2027-03-12T14:00:00Z', '2027-03-15T13:00:00Z'],
  ['daily 2:30', 'America/New_York', '2027-03-13T08:00:00Z', '2027-03-14T07:00:00Z'],
  ['daily 1:30', 'America/New_York', '2027-11-07T05:30:01Z', '2027-11-08T06:30:00Z'],
  ['mondays 8am', 'Asia/Tokyo', '2027-01-02T00:00:00Z', '2027-01-03T23:00:00Z'],
])('%s in %s, after %s, is next at %s', async (typed, zone, now, next) => {
  expect(await nextTime(parseSchedule(typed), zone, Date.parse(now))).toBe(Date.parse(next));
});
