import type { Judgement } from './judge.ts';
import { PAPER_VOTE_SHARES } from './paper.ts';
import type { Preference } from './preference.ts';
import { DIMENSIONS } from './rating.ts';
import type { Row, Statistics } from './statistics.ts';
import { fixed, formatTable } from './table.ts';

const percent = (share: number | null): string => fixed(share === null ? null : 100 * share, 1, '%');

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const paragraphs = (...parts: (string | false)[]): string => parts.filter(Boolean).join('\n\n');

function statisticsRow(name: string, row: Row): string[] {
  return [
    name,
    String(row.summaries),
    fixed(row.tokens, 1),
    fixed(row.entities, 1),
    fixed(row.density, 3),
    fixed(row.extractiveDensity, 2),
    fixed(row.fusion, 2),
    fixed(row.sentenceRank, 1),
    percent(row.grounded),
    percent(row.sameLength),
    percent(row.denser),
  ];
}

export function reportStatistics({
  chains,
  languages,
  namesUnseen,
  steps,
  vanilla,
  human,
  rules,
}: Statistics): string {
  const rows = steps.map((row) => statisticsRow(`Step ${row.step}`, row));
  if (vanilla) rows.push(statisticsRow('Vanilla', vanilla));
  if (human) rows.push(statisticsRow('Human', human));
  return paragraphs(
    formatTable(
      [
        '',
        'n',
        'Tokens',
        'Entities',
        'Density',
        'Extractive',
        'Fusion',
        'Rank',
        'Grounded',
        'Same length',
        'Denser',
      ],
      rows,
    ),
    `At every step of ${count(chains, 'chain')}: grounded ${percent(rules.grounded)}, same length ${percent(rules.sameLength)}, denser ${percent(rules.denser)}.\n` +
      `Five steps: ${percent(rules.fiveSteps)}. Five steps and all three rules: ${percent(rules.all)}.`,
    languages.length > 1 &&
      `These means mix languages (${languages.join(', ')}), whose densities are not comparable.`,
    namesUnseen.length > 0 &&
      `Names are not recognized in ${namesUnseen.join(', ')}, so entities there are mostly numbers.`,
  );
}

export function reportJudgement({
  model,
  chains,
  steps,
  correlation,
}: Judgement & { model: string }): string {
  const rows = steps.map((row) => [
    `Step ${row.step}`,
    String(row.summaries),
    ...DIMENSIONS.map((name) => fixed(row[name], 2)),
  ]);
  if (correlation)
    rows.push([
      'r with votes',
      String(correlation.summaries),
      ...DIMENSIONS.map((name) => fixed(correlation[name].r, 3)),
    ]);
  const gaps = DIMENSIONS.flatMap((name) => {
    const why = correlation?.[name].undefinedBecause;
    return why ? `r is undefined for ${capitalize(name)}: ${why}.` : [];
  });
  return paragraphs(
    `Mean ratings from 1 to 5 by ${model}, on ${count(chains, 'chain')}`,
    formatTable(['', 'n', ...DIMENSIONS.map(capitalize)], rows),
    gaps.join('\n'),
  );
}

export function reportPreference(preference: Preference): string {
  const { chains, votes, steps, medianStep, expectedStep, kappa, kappaUndefined } = preference;
  const rows = steps.map((row, at) => [
    `Step ${row.step}`,
    String(row.votes),
    fixed(row.share, 1, '%'),
    fixed(PAPER_VOTE_SHARES[at], 1, '%'),
  ]);
  return paragraphs(
    `${count(votes, 'vote')} on ${count(chains, 'chain')}`,
    formatTable(['', 'Votes', 'Share', 'Paper'], rows),
    [
      `Median step    ${medianStep}`,
      `Expected step  ${fixed(expectedStep, 3)}`,
      `Fleiss' kappa  ${kappa === null ? `undefined: ${kappaUndefined}` : fixed(kappa, 3)}`,
    ].join('\n'),
  );
}
