import { saveChart } from '../../evaluation/chart.ts';
import { mapJsonLines } from '../../evaluation/json-lines.ts';
import { measureChain } from '../../evaluation/measures.ts';
import { chainLineSchema } from '../../evaluation/records.ts';
import { reportStatistics } from '../../evaluation/reports.ts';
import { gatherStatistics } from '../../evaluation/statistics.ts';
import { Failure } from '../../failure.ts';
import { withProgress } from '../progress.ts';

export async function stats(
  path: string,
  { chart, json }: { chart?: string; json?: boolean },
): Promise<void> {
  // Insisting on the extension keeps a slip of the arguments from overwriting a file of chains.
  if (chart !== undefined && (!/\.svg$/i.test(chart) || chart === path)) throw new Failure('eval_chart_name');
  const statistics = await withProgress('Measuring', async () =>
    gatherStatistics(await mapJsonLines(path, chainLineSchema, measureChain)),
  );
  console.log(json ? JSON.stringify(statistics, null, 2) : reportStatistics(statistics));
  if (chart !== undefined) await saveChart(chart, statistics);
}
