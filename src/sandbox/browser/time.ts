import { directory, viewer } from './people.ts';

const DAY_MS = 86_400_000;
const relative = new Intl.RelativeTimeFormat(viewer.locale, { numeric: 'auto' });
const formats = new Map<string, Intl.DateTimeFormat>();

/** In the viewer's time zone, as in Slack. A formatter takes too long to make one for each message. */
function format(ms: number, options: Intl.DateTimeFormatOptions, locale = viewer.locale): string {
  const zoned = { ...options, timeZone: directory.user(viewer.id)?.tz };
  const key = JSON.stringify([locale, zoned]);
  const formatter = formats.get(key) ?? new Intl.DateTimeFormat(locale, zoned);
  formats.set(key, formatter);
  return formatter.format(ms);
}

function daysAgo(ms: number): number {
  const midnight = (time: number): number =>
    Date.parse(`${format(time, { dateStyle: 'medium' }, 'en-US')} UTC`);
  return (midnight(Date.now()) - midnight(ms)) / DAY_MS;
}

export function dayOf(ts: string): string {
  const ms = Number(ts) * 1000;
  const days = daysAgo(ms);
  if (days > 1) return format(ms, { weekday: 'long', month: 'long', day: 'numeric' });
  return relative.format(-days, 'day').replace(/^./, (first) => first.toUpperCase());
}

export function timeOf(ts: string): string {
  return format(Number(ts) * 1000, { timeStyle: 'short' });
}

/** For where no divider tells the day. */
export function dateAndTimeOf(ts: string): string {
  const ms = Number(ts) * 1000;
  if (daysAgo(ms) === 0) return timeOf(ts);
  return format(ms, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}
