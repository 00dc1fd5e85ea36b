import { STEP_COUNT } from '../density/chain.ts';

export interface Series {
  name: string;
  colour: string;
  /** An SVG dash pattern, which tells lines apart where colour can't. */
  dashes: string;
  /** A value for each step, or one for a baseline that has no steps. */
  values: (number | null)[] | number;
}

export const PANEL = { width: 420, height: 290 };
const PLOT = { left: 56, right: 400, top: 50, bottom: 240, inset: 18 };

/** Three to seven round numbers that span the values. */
function ticksFor(values: number[]): string[] {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const margin = (high - low || high || 1) / 20;
  const rough = (high - low + 2 * margin) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.max(0, Math.floor((low - margin) / gap));
  const count = Math.ceil((high + margin) / gap) - first + 1;
  const digits = Math.max(0, -Math.floor(Math.log10(gap)));
  return Array.from({ length: count }, (_, index) => ((first + index) * gap).toFixed(digits));
}

const xOf = (index: number): number =>
  PLOT.left + PLOT.inset + (index * (PLOT.right - PLOT.left - 2 * PLOT.inset)) / (STEP_COUNT - 1);

export function stroke({ colour, dashes }: Pick<Series, 'colour' | 'dashes'>): string {
  return `fill="none" stroke="${colour}" stroke-width="2" stroke-dasharray="${dashes}"`;
}

function drawSeries(series: Series, yOf: (value: number) => string): string[] {
  const { values, colour } = series;
  if (typeof values === 'number')
    return [`<path d="M${PLOT.left} ${yOf(values)}H${PLOT.right}" ${stroke(series)}/>`];
  const points = values.flatMap((value, index) => (value === null ? [] : [[xOf(index), yOf(value)]]));
  return [
    `<polyline points="${points.join(' ')}" ${stroke(series)}/>`,
    ...points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3.5" fill="${colour}"/>`),
  ];
}

/** One measure against the step, as SVG elements. */
export function drawPanel(title: string, hint: string, series: Series[]): string[] {
  const ticks = ticksFor(series.flatMap(({ values }) => values).filter((value) => value !== null));
  const [low, high] = [Number(ticks[0]), Number(ticks.at(-1))];
  const yOf = (value: number): string =>
    (PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top)).toFixed(1);
  return [
    `<text x="${PLOT.left}" y="20" font-size="15" font-weight="bold" fill="#1d1c1d">${title}</text>`,
    `<text x="${PLOT.left}" y="37">${hint}</text>`,
    ...ticks.flatMap((tick) => [
      `<path d="M${PLOT.left} ${yOf(Number(tick))}H${PLOT.right}" stroke="#e3e3e3"/>`,
      `<text x="${PLOT.left - 8}" y="${yOf(Number(tick))}" dy="4" text-anchor="end">${tick}</text>`,
    ]),
    ...Array.from(
      { length: STEP_COUNT },
      (_, index) =>
        `<text x="${xOf(index)}" y="${PLOT.bottom + 20}" text-anchor="middle">Step ${index + 1}</text>`,
    ),
    ...series.toReversed().flatMap((one) => drawSeries(one, yOf)),
  ];
}
