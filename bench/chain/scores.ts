import { ANCHOR_STEP, STEP_COUNT } from '../../src/density/chain.ts';
import type { Assessment, RulesMet } from '../../src/density/rules.ts';
import { mean, sum } from '../../src/evaluation/arithmetic.ts';
import { assess } from '../../src/writers/analysis.ts';
import { readDrafts } from '../../src/writers/model/reply.ts';
import { share } from '../jsonl.ts';
import { readAuthorsReply } from './authors-reply.ts';
import type { Run } from './runs.ts';
import { type Sample, threads } from './sources.ts';

interface Scored extends Assessment {
  sample: Sample;
  run: Run;
}

/** Densities leave out what a writer declares, as the paper's do. The rules hold a writer to it. */
async function score(sample: Sample, run: Run): Promise<Scored> {
  const written = run.calls.flatMap(({ reply }) => [...readDrafts(reply), ...readAuthorsReply(reply)]);
  const bare = run.summaries.map((summary) => ({ summary, missing: [] }));
  const declared = bare.map((draft) => written.find(({ summary }) => summary === draft.summary) ?? draft);
  const { steps } = await assess({ ...sample, drafts: bare });
  const { verdicts } = await assess({ ...sample, drafts: declared });
  return { sample, run, steps, verdicts };
}

/** One writer's figures. A failure or an absent step is a miss for every rule. */
export async function chainFigures(samples: Sample[], runs: Run[]): Promise<Record<string, string>> {
  const chains: Scored[] = [];
  for (const sample of samples) {
    const run = runs.find(({ id }) => id === sample.id);
    if (run) chains.push(await score(sample, run));
  }
  const meet = (...rules: (keyof RulesMet)[]): string =>
    share(
      chains.map(
        ({ verdicts }) =>
          verdicts.length === STEP_COUNT && verdicts.every((verdict) => rules.every((rule) => verdict[rule])),
      ),
    );
  const densities = (has: (sample: Sample) => boolean): string =>
    Array.from({ length: STEP_COUNT }, (_, at) =>
      mean(chains.flatMap(({ sample, steps }) => (has(sample) ? (steps[at]?.density ?? []) : [])))?.toFixed(
        3,
      ),
    ).join(' ');
  const perChain = (count: (call: Run['calls'][number]) => number): number =>
    sum(chains.flatMap(({ run }) => run.calls.map(count))) / chains.length;
  const rises = ({ steps }: Scored): boolean =>
    steps.length === STEP_COUNT && steps.every(({ density }, at) => density > (steps[at - 1]?.density ?? -1));
  const english = chains.filter(({ sample }) => sample.language === 'en');
  return {
    'five steps': meet(),
    grounded: meet('grounded'),
    'same length': meet('sameLength'),
    denser: meet('denser'),
    'all three': meet('grounded', 'sameLength', 'denser'),
    'density rises at every step': share(chains.map(rises)),
    'density, English news': densities(({ group }) => group === 'news'),
    'density, all English': densities(({ language }) => language === 'en'),
    'density, Japanese': densities(({ language }) => language === 'ja'),
    'words in an English step 3': `${mean(english.flatMap(({ steps }) => steps[ANCHOR_STEP - 1]?.words ?? []))?.toFixed(0)}`,
    'more than one call': share(chains.map(({ run }) => run.calls.length > 1)),
    calls: perChain(() => 1).toFixed(2),
    'input tokens': perChain((call) => call.inputTokens).toFixed(0),
    'output tokens': perChain((call) => call.outputTokens).toFixed(0),
  };
}

/** Each labelled action needs a To do line of its own with its owner's name, and a link to the labelled message. */
export function actionFigures(runs: Run[]): Record<string, string> {
  const found: { owner: boolean; anyLink: boolean; firstLink: boolean }[] = [];
  let others = 0;
  for (const { id, actions } of threads) {
    const lines = new Set(
      runs.find((run) => run.id.endsWith(id))?.outcomes?.filter(({ kind }) => kind === 'todo'),
    );
    for (const { owner, message } of actions) {
      const owned = [...lines].filter((line) => line.owner?.includes(owner));
      const positions = owned.map(({ places = [] }) =>
        places.findIndex((place) => place && 'message' in place && place.message === String(message)),
      );
      const at = Math.max(
        0,
        positions.findIndex((position) => position >= 0),
      );
      const line = owned[at];
      if (line) lines.delete(line);
      found.push({ owner: !!line, anyLink: (positions[at] ?? -1) >= 0, firstLink: positions[at] === 0 });
    }
    others += lines.size;
  }
  return {
    'right owner': share(found.map(({ owner }) => owner)),
    'and the message among its links': share(found.map(({ anyLink }) => anyLink)),
    'and the message as its first link': share(found.map(({ firstLink }) => firstLink)),
    'To do lines without a label': String(others),
  };
}
