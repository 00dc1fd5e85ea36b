// A figure that is undefined for its data is null: JSON keeps that, and no one can mistake it for zero.

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The mean of the values that are defined. */
export function mean(values: (number | null)[]): number | null {
  const defined = values.filter((value) => value !== null);
  return defined.length === 0 ? null : sum(defined) / defined.length;
}

export function median(values: number[]): number | null {
  const middle = (values.length - 1) / 2;
  return mean(values.toSorted((a, b) => a - b).slice(Math.floor(middle), Math.ceil(middle) + 1));
}

/** Compared exactly, since rounding leaves a constant such as 0.2 with a tiny variance. */
export function varies(values: number[]): boolean {
  return values.some((value) => value !== values[0]);
}

function deviations(values: number[]): number[] {
  const centre = sum(values) / values.length;
  return values.map((value) => value - centre);
}

const dot = (xs: number[], ys: number[]): number => sum(xs.map((x, index) => x * (ys[index] ?? 0)));

/** Pearson's r of two lists of the same length. */
export function pearson(xs: number[], ys: number[]): number | null {
  if (!varies(xs) || !varies(ys)) return null;
  const [dx, dy] = [deviations(xs), deviations(ys)];
  return dot(dx, dy) / Math.sqrt(dot(dx, dx) * dot(dy, dy));
}

/** One figure for each key. */
export function tabulate<Key extends string, T>(
  keys: readonly Key[],
  figure: (key: Key) => T,
): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, figure(key)])) as Record<Key, T>;
}
