import { z } from 'zod';
import { Failure } from './failure.ts';
import type { Locale } from './phrases/phrase.ts';
import { say } from './phrases/phrases.ts';

/** A time on the person's own clock, on some days of the week. Sunday is 0. */
export const scheduleSchema = z.object({ days: z.array(z.number()), hour: z.number(), minute: z.number() });

export type Schedule = z.infer<typeof scheduleSchema>;

const WEEKDAYS = [1, 2, 3, 4, 5];
const EVERY_DAY = [0, ...WEEKDAYS, 6];
const ENGLISH_DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const JAPANESE_DAYS = '日月火水木金土';
const DAY = `(?:\\b(?:${ENGLISH_DAYS.join('|')})(?:s|nes|rs?|ur)?(?:days?)?\\b|(?<![毎\\d])[${JAPANESE_DAYS}](?:曜日?)?|[${JAPANESE_DAYS}]曜日?)`;
const DAY_RANGE = new RegExp(`(${DAY})(?: ?(?:[-–~〜]|to|through|から) ?(${DAY})(?:まで)?)?`, 'g');
const NAMED_DAYS: [RegExp, number[]][] = [
  [/\b(?:week|work(?:ing)? ?|business )days?\b|平日|営業日/g, WEEKDAYS],
  [/\bweekends?\b|週末/g, [0, 6]],
  [/\b(?:daily|every ?day|each day)\b|毎日/g, EVERY_DAY],
];
const WEEKLY = /\b(?:weekly|(?:every|each|once a) week)\b|毎週|週1回?/g;
const TIME = /(?<!\d)(\d{1,2})(?:[:.](\d\d)|時(?:(半)|(\d{1,2})分)?)?(?!\d) ?(?:([ap])\.?m\b\.?|o'clock)?/g;
const PARTS_OF_DAY: [RegExp, number][] = [
  [/\bmornings?\b|朝|午前/g, 9],
  [/\b(?:noon|midday)\b|正午|昼/g, 12],
  [/\bafternoons?\b|午後/g, 15],
  [/\b(?:evenings?|nights?)\b|夕方?|夜|晩/g, 18],
];
const IDLE = /\b(?:every|each|at|on|and|in the|please)\b|[毎のにと、,&・/\s]|お願いします/g;

const dayOf = (name: string): number =>
  Math.max(ENGLISH_DAYS.indexOf(name.slice(0, 3)), JAPANESE_DAYS.indexOf(name.charAt(0)));

function daysBetween(first: number, last: number): number[] {
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, offset) => (first + offset) % 7);
}

/** Reads “weekdays 9am”, “mon, thu at 17:30” or 「毎週金曜の夕方5時半」. By default it is weekdays, at nine. */
export function parseSchedule(typed: string): Schedule {
  let rest = typed.normalize('NFKC').toLowerCase();
  const isDaily = /\b(?:every|each) (?:morning|afternoon|evening|night)|毎[朝晩夕]/.test(rest);
  function take(pattern: RegExp): RegExpExecArray[] {
    const found = [...rest.matchAll(pattern)];
    rest = rest.replace(pattern, ' ');
    return found;
  }

  const named = NAMED_DAYS.flatMap(([pattern, days]) => (take(pattern).length > 0 ? days : []));
  const isWeekly = take(WEEKLY).length > 0;
  const listed = take(DAY_RANGE).flatMap(([, first = '', last = first]) =>
    daysBetween(dayOf(first), dayOf(last)),
  );
  const [usualHour] = PARTS_OF_DAY.flatMap(([pattern, hour]) => (take(pattern).length > 0 ? [hour] : []));
  const [time, ...moreTimes] = take(TIME);

  const [, digits = usualHour ?? 9, colonMinutes, half, minutes, meridiem] = time ?? [];
  const isAfterNoon = meridiem ? meridiem === 'p' : (usualHour ?? 0) >= 12 && Number(digits) < 11;
  const hour = meridiem || isAfterNoon ? (Number(digits) % 12) + (isAfterNoon ? 12 : 0) : Number(digits);
  const minute = half ? 30 : Number(colonMinutes ?? minutes ?? 0);
  if (rest.replace(IDLE, '') || moreTimes.length > 0 || Number(digits) > (meridiem ? 12 : 23) || minute > 59)
    throw new Failure('bad_schedule', { schedule: typed.slice(0, 100) });

  // “Every day” beside other days, as in 「平日毎日」, only says “each of them”.
  const days = named.length + listed.length > 7 ? named.slice(0, -7).concat(listed) : [...named, ...listed];
  const usualDays = isWeekly ? [1] : isDaily ? EVERY_DAY : WEEKDAYS;
  return { days: [...new Set(days.length > 0 ? days : usualDays)].sort(), hour, minute };
}

/** The first time after `now` that a schedule names, across changes of the clocks. */
export async function nextTime(
  { days, hour, minute }: Schedule,
  timezone: string,
  now: number,
): Promise<number> {
  const { Cron } = await import('croner');
  const next = new Cron(`${minute} ${hour} * * ${days.join(',')}`, { timezone }).nextRun(new Date(now));
  if (!next) throw new Error('A schedule has no next time');
  return next.getTime();
}

export function describeSchedule({ days, hour, minute }: Schedule, locale: Locale): string {
  const names = new Intl.DateTimeFormat(locale, { weekday: 'long', timeZone: 'UTC' });
  // 1 January 2023 was a Sunday.
  const listed = new Intl.ListFormat(locale).format(
    days.map((day) => names.format(Date.UTC(2023, 0, 1 + day))),
  );
  const time = `${hour}:${String(minute).padStart(2, '0')}`;
  if (days.length === EVERY_DAY.length) return say(locale, 'everyDay', { time });
  return say(locale, days.join() === WEEKDAYS.join() ? 'weekdays' : 'onDays', { days: listed, time });
}
