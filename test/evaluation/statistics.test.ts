import { expect, it } from 'vitest';
import { drawChart } from '../../src/evaluation/chart.ts';
import { extractiveDensity, indexTokens } from '../../src/evaluation/extractiveness.ts';
import { measureChain } from '../../src/evaluation/measures.ts';
import type { ChainLine } from '../../src/evaluation/records.ts';
import { gatherStatistics } from '../../src/evaluation/statistics.ts';
import { ARTICLE, JAPANESE_ARTICLE, JAPANESE_STEPS, STEPS } from './samples.ts';

async function statisticsOf(...lines: Partial<ChainLine>[]) {
  return gatherStatistics(
    await Promise.all(lines.map((line) => measureChain({ article: ARTICLE, steps: STEPS, ...line }))),
  );
}

const stepsOf = (...summaries: string[]) => ({ steps: summaries.map((summary) => ({ summary })) });

it.each([
  ['A B c d', 16 / 4],
  ['a b x c d e', (4 + 9) / 6],
  ['x y', 0],
])('gives %j the extractive density %d', (summary, density) => {
  expect(extractiveDensity(summary, indexTokens('a b a b c d e'))).toBe(density);
});

it('measures a copied sentence', async () => {
  const { steps } = await statisticsOf(stepsOf('The boat was built in Gdansk and runs on batteries alone.'));
  expect(steps).toMatchObject([
    { tokens: 12, entities: 1, density: 1 / 12, extractiveDensity: 12, fusion: 1, sentenceRank: 2 },
  ]);
});

it('sees two source sentences behind a fused one', async () => {
  const fused =
    'The boat was built in Gdansk and runs on batteries, and tickets are sold by Fjordline, which operates the night buses.';
  expect((await statisticsOf(stepsOf(fused))).steps).toMatchObject([{ fusion: 2, sentenceRank: 3.5 }]);
});

it('gives no rank to a summary that shares nothing with its source', async () => {
  expect((await statisticsOf(stepsOf('Zebras yawn'))).steps).toMatchObject([
    { fusion: 0, sentenceRank: null },
  ]);
});

it('counts only five-step chains as meeting all the rules', async () => {
  const invented = STEPS.map((step) => ({ summary: step.summary.replace('Fjordline', 'Maersk') }));
  const { steps, rules } = await statisticsOf({}, {}, { steps: STEPS.slice(0, 3) }, { steps: invented });
  expect(steps.map(({ summaries }) => summaries)).toEqual([4, 4, 4, 3, 3]);
  expect(steps.map(({ grounded }) => grounded)).toEqual([1, 1, 1, 1, 2 / 3]);
  expect(rules).toEqual({ grounded: 0.75, sameLength: 1, denser: 1, fiveSteps: 0.75, all: 0.5 });
});

it.each(['missing', 'added'])(
  'lets entities declared in %s satisfy the rule but not raise the density',
  async (field) => {
    const plain = stepsOf('The boat runs across the harbour.', 'The boat runs on batteries alone.');
    const declared = {
      steps: plain.steps.map((step, at) => ({ ...step, [field]: at === 1 ? ['batteries'] : [] })),
    };
    expect((await statisticsOf(plain)).steps[1]).toMatchObject({ denser: 0, density: 0 });
    expect((await statisticsOf(declared)).steps[1]).toMatchObject({ denser: 1, density: 0 });
  },
);

it('has a baseline row only where there are baselines', async () => {
  const { vanilla, human } = await statisticsOf({ highlights: 'Bergen has a ferry.' }, {});
  expect(human).toMatchObject({ summaries: 1, tokens: 5, density: 0.2, grounded: 1, denser: null });
  expect(vanilla).toBeUndefined();
});

it('finds Japanese names and sentences, and leaves the English paper out of their chart', async () => {
  const statistics = await statisticsOf({ article: JAPANESE_ARTICLE, steps: JAPANESE_STEPS });
  expect(statistics.languages).toEqual(['ja']);
  expect(statistics.steps).toMatchObject([
    { entities: 1, fusion: 1, sentenceRank: 1 },
    { entities: 2, fusion: 2, sentenceRank: 1.5 },
  ]);
  expect(drawChart(statistics)).not.toContain('paper');
});

it('compares no words across languages, and reads a reference in its own', async () => {
  const statistics = await statisticsOf({ steps: JAPANESE_STEPS, reference: 'Bergen has a ferry.' });
  expect(statistics.steps[0]).toMatchObject({
    entities: 1,
    extractiveDensity: null,
    fusion: null,
    sentenceRank: null,
  });
  expect(statistics.human).toMatchObject({ entities: 1, fusion: 1 });
  expect(drawChart(statistics)).not.toMatch(/NaN|Infinity|undefined/);
});

it('draws a denser step higher, and names only the lines that it has', async () => {
  const chart = drawChart(await statisticsOf({ vanilla: 'Bergen has a ferry.' }));
  const points = /<polyline points="([^"]+)" fill="none" stroke="#0072b2"/.exec(chart)?.[1]?.split(' ') ?? [];
  const heights = points.map((point) => Number(point.split(',')[1]));
  expect(new Set(heights).size).toBe(5);
  expect(heights).toEqual(heights.toSorted((a, b) => b - a));
  expect(chart).toContain('>Vanilla<');
  expect(chart).not.toContain('>Human<');
});

it('draws a single step whose measures are all zero', async () => {
  expect(drawChart(await statisticsOf(stepsOf('zebras yawn')))).not.toMatch(/NaN|Infinity/);
});
