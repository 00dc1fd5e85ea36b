import { Failure } from '../failure.ts';
import { findNumbers } from '../text/numbers.ts';
import type { Span } from '../text/span.ts';

/** In milliseconds since 1970. `from` is inside the period, and `to` is not. */
export interface Period {
  from: number;
  to: number;
}

/** How far back a period may start. */
const MAX_DAYS = 90;

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const COUNT =
  'one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen|twenty|thirty|sixty|ninety';
const DIGITS = String.raw`\d{1,4}(?:\.\d)?|[一二三四五六七八九十]{1,3}`;
const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
const UNITS: [pattern: string, length: number][] = [
  ['min(?:ute)?s?|m|分間?', MINUTE],
  ['h(?:ou)?rs?|h|時間', HOUR],
  ['days?|d|日間?', DAY],
  ['w(?:ee)?ks?|w|週間?', 7 * DAY],
  ['fortnight', 14 * DAY],
  ['months?|mo|[かヶヵカケ箇]月間?', 30 * DAY],
  ['quarter', 90 * DAY],
  ['years?|y|年間?', 365 * DAY],
];
const UNIT = UNITS.map(([pattern]) => pattern).join('|');
const VAGUE_COUNTS: Record<string, number> = { couple: 2, few: 3, several: 3, 数: 3, half: 0.5, 半: 0.5 };

/** Words that name a time by themselves. */
const TIME_WORDS = [
  String.raw`\b(?:today|yesterday|tomorrow|tonight|overnight|morning|afternoon|evening|night|noon|midnight|lunch|weekend|(?:minute|hour|day|week|fortnight|month|quarter|year)s?|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|${MONTH})\b(?:'s)?`,
  String.raw`\b\d{1,4}(?:[-/]\d{1,4}){1,2}\b|\b\d{1,2}(?::\d\d ?(?:[ap]m)?|(?:\.\d\d)? ?[ap]m|st|nd|rd|th)\b|\b\d{1,4}(?:\.\d)? ?(?:mins?|hrs?|wks?|mo|[mhdwy])\b`,
  `(?:${DIGITS}|[数半])(?:時間|時半?|分間?|日間?|週間?|[かヶヵカケ箇]?月間?|年間?)分?`,
  '一昨日|おととい|[今本昨明]日|きょう|きのう|今朝|昨[夜晩]|(?:先々|[今先来])[週月]末?|週末|[今去昨]年|[月火水木金土日]曜日?|午[前後]|正午',
].join('|');
/** Words that belong to a period only beside those. */
const JOINING_WORDS = [
  String.raw`\b(?:since|from|after|until|till|to|through|between|and|for|over|in|during|on|at|of|the|an?|this|last|past|previous|next|ago|before|now|so far|start|beginning|couple|few|several|half|${COUNT}|\d{1,4}(?:\.\d)?)\b`,
  '過去|直近|最近|ここ|この|から|以降|以来|まで|[の前分朝夜昼~〜–-]',
].join('|');
const RUN = new RegExp(`(?:(?:${TIME_WORDS}|${JOINING_WORDS})(?:, (?=\\d{4}))? ?){1,16}`, 'giu');
const NAMES_TIME = new RegExp(TIME_WORDS, 'iu');
const LOOSE_END = /(?:\s|\b(?:and|for|in|on|to|of|at|the|an?|this|from|over)\b|[の~〜–-]){1,12}$/i;
const LOOSE_START = /^(?:\s|(?:and|for|in|on|to|of|at|over|during)\b|[の~〜–-])+/i;

const LENGTH = new RegExp(
  `^(?:the )?(?:(?:last|past|previous) |this past |(?:過去|直近|最近|ここ|この)の?)?(?:an? )?(${DIGITS}|${COUNT}|${Object.keys(VAGUE_COUNTS).join('|')})?(?: of| an?)? ?(${UNIT})分?$`,
);
const SINCE =
  /^(?:since|from|after) (.+)|^(.+?)(?:から|以降|以来|[~〜])$|^(.+) (?:so far|(?:until|till|to) now)$/;
const BETWEEN =
  /^(?:(?:since|from|between) )?(.+?)(?: (?:to|until|till|through|and|-) |から| ?[~〜–] ?|(?<=[a-z])-)(.+?)(?:まで)?$/;
const CALENDAR =
  /^(?:the )?(?:(?:start|beginning) of (?:the )?)?(this |last |previous |今|先々|先)?(weekend|week|month|year|週末|週|月|年)$/;
/** chrono takes these for one moment, such as 6 am, or doesn't know them. In hours from the start of today. */
const PARTS_OF_DAY: [RegExp, number][] = [
  [/^(?:(?:this |the )?morning|今朝|(?:今日の)?(?:朝|午前))$/, 0],
  [/^(?:(?:this |the )?afternoon|lunch|(?:今日の)?(?:午後|昼)|正午)$/, 12],
  [/^(?:this evening|tonight)$/, 17],
  [/^(?:last night|overnight|昨[夜晩])$/, -6],
];

/** Where a few words name a period. Whether it can be read is for `readPeriod` to say. */
export function findPeriod(words: string): Span | undefined {
  for (const { 0: run, index } of words.matchAll(RUN)) {
    if (!NAMES_TIME.test(run) || /^may\b\D*$/i.test(run)) continue;
    return { start: index, end: index + run.replace(LOOSE_END, '').length };
  }
  return undefined;
}

/** What a zone's clocks show at a moment, as if that were UTC. Days are all the same length on such a clock. */
export function onClock(moment: number, timeZone: string): number {
  // Swedish dates are written as in ISO 8601.
  return Date.parse(`${new Date(moment).toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);
}

function offClock(clock: number, timeZone: string): number {
  const offsetAt = (moment: number): number => onClock(moment, timeZone) - moment;
  return clock - offsetAt(clock - offsetAt(clock));
}

const startOfDay = (clock: number): number => clock - (clock % DAY);
const mondayOf = (clock: number): number => startOfDay(clock) - ((new Date(clock).getUTCDay() + 6) % 7) * DAY;

/** “Last week” is on the calendar, and “the last week” is seven days. */
function lengthOf(words: string): number | undefined {
  const [, count, unit = ''] = LENGTH.exec(words) ?? [];
  if (!unit || (!count && (unit.length === 1 || /^(?:last|previous) (?:week|month|year)$/.test(words))))
    return undefined;
  const number = count
    ? (VAGUE_COUNTS[count] ?? findNumbers(`${count}日`)[0]?.values[0] ?? Number(count))
    : 1;
  // Nobody needs catching up on one minute, so “1m” is a month.
  if (unit === 'm' && number <= 3) return number * 30 * DAY;
  const [, length = 0] = UNITS.find(([pattern]) => new RegExp(`^(?:${pattern})$`).test(unit)) ?? [];
  return (/^(?:one|一)$/.test(count ?? '') ? 1 : number) * length;
}

function onCalendar(words: string, now: number): Period | undefined {
  const [, which = '', unit] = CALENDAR.exec(words) ?? [];
  if (!unit) return undefined;
  const back = which === '先々' ? 2 : Number(/last|previous|先/.test(which));
  const today = new Date(now);
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth()];
  if (/year|年/.test(unit)) return { from: Date.UTC(year - back), to: Date.UTC(year - back + 1) };
  if (/month|月/.test(unit))
    return { from: Date.UTC(year, month - back), to: Date.UTC(year, month - back + 1) };
  const monday = mondayOf(now);
  if (!/weekend|週末/.test(unit)) return { from: monday - back * 7 * DAY, to: monday - (back - 1) * 7 * DAY };
  const saturday = monday + (back === 0 && now >= monday + 5 * DAY ? 5 : -2) * DAY;
  return { from: saturday, to: saturday + 2 * DAY };
}

/** “The 15th”, or 3月, as its latest occurrence. chrono reads neither. */
function numberedTime(words: string, now: number): Period | undefined {
  const [, digits, unit] = /^(?:the )?(\d{1,2})(st|nd|rd|th|日|月)?$/.exec(words) ?? [];
  const [number, today] = [Number(digits), new Date(now)];
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth()];
  if (unit === '月') {
    const inYear = year - Number(number - 1 > month);
    return number <= 12 ? { from: Date.UTC(inYear, number - 1), to: Date.UTC(inYear, number) } : undefined;
  }
  const from = Date.UTC(year, month - Number(number > today.getUTCDate()), number);
  return new Date(from).getUTCDate() === number ? { from, to: from + DAY } : undefined;
}

/** A day, a month or a time, as its latest occurrence. A time has no length. */
async function namedTime(words: string, now: number): Promise<Period | undefined> {
  const { casual } = /[^ -~]/.test(words) ? await import('chrono-node/ja') : await import('chrono-node/en');
  // chrono would give “morning” an hour that cuts it short.
  const [, day = words, part = ''] =
    /^(.+?)[ の](morning|afternoon|evening|night|朝|午後|夜)$/.exec(words) ?? [];
  const [, lastWeek, asked = ''] = /^(?:(先週の?)|the (?=\d))?(.*)/.exec(day) ?? [];
  const reference = lastWeek ? mondayOf(now) - MINUTE : now;
  const [found] = casual.parse(asked, { instant: new Date(reference), timezone: 0 });
  // Only a range that is written as one date, such as “March 8-12”, is left to chrono.
  if (found?.text.trim() !== asked || (found.end && !/\d-\d/.test(asked))) return undefined;

  const { start, end } = found;
  const field = (name: 'year' | 'month' | 'day' | 'hour' | 'minute'): number => start.get(name) ?? 0;
  const isMonth = start.isCertain('month') && !start.isCertain('day');
  const partHour = /afternoon|午後/.test(part) ? 12 : /evening|night|夜/.test(part) ? 17 : 0;
  const time = start.isCertain('hour') ? field('hour') * HOUR + field('minute') * MINUTE : undefined;
  const dayIn = (year: number): number => Date.UTC(year, field('month') - 1, isMonth ? 1 : field('day'));
  let date = dayIn(field('year'));
  // chrono picks the nearest occurrence, which may be still to come.
  if (date + (time ?? 0) > reference && !start.isCertain('year') && !/next|来/.test(words)) {
    if (start.isCertain('month')) date = dayIn(field('year') - 1);
    else date -= start.isCertain('weekday') ? 7 * DAY : DAY;
  }
  const extent = end ? end.date().getTime() - start.date().getTime() : 0;
  if (time !== undefined) return { from: date + time, to: date + time + extent };
  const to = isMonth ? new Date(date).setUTCMonth(field('month')) : date + extent + DAY;
  return { from: date + partHour * HOUR, to };
}

/** One stretch of time, on the clock that `now` is on. */
async function stretchOf(words: string, now: number): Promise<Period | undefined> {
  const [, hour] = PARTS_OF_DAY.find(([pattern]) => pattern.test(words)) ?? [];
  if (hour !== undefined) return { from: startOfDay(now - Math.max(0, hour) * HOUR) + hour * HOUR, to: now };
  const before = /^(?:一昨日|おととい|(?:the )?day before yesterday)$/.test(words) ? '2 days ago' : words;
  const ago = lengthOf(/^(.+?)(?: ago|前)$/.exec(before)?.[1] ?? '');
  if (ago && ago < DAY) return { from: now - ago, to: now - ago };
  if (ago) return { from: startOfDay(now - ago), to: startOfDay(now - ago) + DAY };
  return onCalendar(words, now) ?? numberedTime(words, now) ?? namedTime(words, now);
}

async function clockPeriod(words: string, now: number): Promise<Period | undefined> {
  const since = SINCE.exec(words)?.slice(1).find(Boolean);
  const whole = await stretchOf(since ?? words, now);
  if (whole) return { from: whole.from, to: since || whole.to === whole.from ? now : whole.to };

  const [, first, last] = BETWEEN.exec(words) ?? [];
  const end = last && (await stretchOf(last, now));
  if (!first || !end) return undefined;
  const start = await stretchOf(first, now);
  // In “Friday to Monday”, the Friday is the one before that Monday.
  const earlier = start && start.from >= end.to ? await stretchOf(first, end.from) : start;
  return earlier && { from: earlier.from, to: end.to };
}

/** Reads a period as people type it, in English or Japanese, on their own clock. Throws a `Failure` if it can't. */
export async function readPeriod(typed: string, now: number, timeZone: string): Promise<Period> {
  const words = typed
    .slice(0, 100)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(LOOSE_START, '')
    .replace(/(?:'s|(?<=[^\d])の?分)? ?$/, '');
  const length = lengthOf(words);
  const clock = onClock(now, timeZone);
  const found = length === undefined ? await clockPeriod(words, clock) : undefined;
  const period = found
    ? { from: offClock(found.from, timeZone), to: found.to >= clock ? now : offClock(found.to, timeZone) }
    : { from: now - (length ?? 0), to: now };
  if (!(period.from < period.to)) throw new Failure('bad_period', { period: typed.slice(0, 100) });
  // A day's grace lets “since 90 days ago” start at midnight.
  if (period.from < now - (MAX_DAYS + 1) * DAY) throw new Failure('period_too_long', { days: MAX_DAYS });
  return period;
}

/** From the end of the last catch-up, as far back as the limit allows, or else the last day. */
export function defaultPeriod(caughtUpTo: number | undefined, now: number): Period {
  return { from: Math.min(now, Math.max(caughtUpTo ?? now - DAY, now - MAX_DAYS * DAY)), to: now };
}
