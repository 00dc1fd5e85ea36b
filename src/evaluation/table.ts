/** A figure for a table; a dash where it is undefined. */
export function fixed(value: number | null | undefined, digits: number, suffix = ''): string {
  return value === null || value === undefined ? '–' : `${value.toFixed(digits)}${suffix}`;
}

/** Lines up rows of cells under a heading: the first column to the left, figures to the right. */
export function formatTable(heading: string[], rows: string[][]): string {
  const all = [heading, ...rows];
  const widths = heading.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  const align = (row: string[]): string[] =>
    widths.map((width, column) => (row[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width));
  return all.map((row) => align(row).join('  ').trimEnd()).join('\n');
}
