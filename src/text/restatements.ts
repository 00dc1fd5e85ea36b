import type { NumberMention } from './numbers.ts';

/** The year before each Japanese era's first. */
const ERAS = new Map(Object.entries({ 明治: 1867, 大正: 1911, 昭和: 1925, 平成: 1988, 令和: 2018 }));

/** A number's values, and what they become on another clock, calendar or scale. */
export function restatements(text: string, { start, end, values }: NumberMention): number[] {
  const [value = 0] = values;
  if (value >= 100 || value < 0) return values;
  const before = text.slice(Math.max(0, start - 6), start);
  const after = text.slice(end, end + 10);
  const hour = Math.floor(value);
  const era = ERAS.get(before.trimEnd().slice(-2));
  const others: [applies: boolean, ...values: number[]][] = [
    [hour < 12 && (/^(?::\d\d)? ?p\.?m\b/i.test(after) || /午後 ?$/.test(before)), hour + 12],
    [/^ ?[ap]\.?m\b/i.test(after), hour, Math.round((value - hour) * 100)],
    [/^ ?時間?半/.test(after), 30],
    [/^(?: ?割|[ -]decade)/.test(after), value * 10],
    [/^ ?割/.test(after), value / 10],
    [/^ ?(?:[%％]|per ?cent|パーセント)/.test(after), Number((value / 100).toPrecision(12))],
    [
      /(?:(?:19|20)\d\d[-–/]|\s['’]|FY)$/.test(before) || (value >= 10 && /^(?:s\b|年)/.test(after)),
      1900 + value,
      2000 + value,
    ],
    [era !== undefined, (era ?? 0) + value],
  ];
  return [...values, ...others.flatMap(([applies, ...restated]) => (applies ? restated : []))];
}
