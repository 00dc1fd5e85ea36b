import { writeFile } from 'node:fs/promises';
import { drawPanel, PANEL, type Series, stroke } from './chart-panel.ts';
import type { Measure } from './measures.ts';
import { PAPER_DENSITIES } from './paper.ts';
import { fileFailure } from './problems.ts';
import type { Statistics } from './statistics.ts';

const PANELS: { measure: Measure; title: string; hint: string }[] = [
  { measure: 'density', title: 'Entity density', hint: 'Entities per token' },
  { measure: 'extractiveDensity', title: 'Extractive density', hint: 'Lower is more abstractive' },
  { measure: 'fusion', title: 'Fusion', hint: 'Source sentences per summary sentence' },
  {
    measure: 'sentenceRank',
    title: 'Content distribution',
    hint: 'Mean source sentence rank; higher is less lead bias',
  },
];

const LEGEND = { height: 44, left: 56, itemWidth: 200 };

function seriesOf({ chains, languages, steps, human, vanilla }: Statistics, measure: Measure): Series[] {
  // Other languages have other tokens, so the paper's densities would mislead.
  const paper = measure === 'density' && languages.includes('en') ? PAPER_DENSITIES : undefined;
  return [
    {
      name: `Chain of Density (n = ${chains})`,
      colour: '#0072b2',
      dashes: 'none',
      values: steps.map((row) => row[measure]),
    },
    { name: 'Human', colour: '#009e73', dashes: '8 4', values: human?.[measure] },
    { name: 'Vanilla', colour: '#d55e00', dashes: '8 3 2 3', values: vanilla?.[measure] },
    { name: 'GPT-4 in the paper', colour: '#999999', dashes: '2 3', values: paper },
  ].flatMap(({ values, ...style }) => (values === undefined || values === null ? [] : { ...style, values }));
}

function drawLegend(series: Series[]): string[] {
  return series.flatMap((one, index) => {
    const x = LEGEND.left + index * LEGEND.itemWidth;
    return [`<path d="M${x} 22h28" ${stroke(one)}/>`, `<text x="${x + 36}" y="26">${one.name}</text>`];
  });
}

/** The paper's figures: each measure against the step, with the baselines as level lines. */
export function drawChart(statistics: Statistics): string {
  const [width, height] = [2 * PANEL.width, LEGEND.height + 2 * PANEL.height];
  const panels = PANELS.flatMap(({ measure, title, hint }, index) => [
    `<g transform="translate(${(index % 2) * PANEL.width} ${LEGEND.height + Math.floor(index / 2) * PANEL.height})">`,
    ...drawPanel(title, hint, seriesOf(statistics, measure)),
    '</g>',
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#555">`,
    `<title>${PANELS.map(({ title }) => title).join(', ')} at each step</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...drawLegend(seriesOf(statistics, 'density')),
    ...panels,
    '</svg>\n',
  ].join('\n');
}

export async function saveChart(path: string, statistics: Statistics): Promise<void> {
  await writeFile(path, drawChart(statistics)).catch((error) => {
    throw fileFailure('eval_unwritable', path, error);
  });
}
