import { toExample } from '../../evaluation/examples.ts';
import { mapJsonLines, nameOf } from '../../evaluation/json-lines.ts';
import { chainLineSchema } from '../../evaluation/records.ts';
import { Failure } from '../../failure.ts';
import { withProgress } from '../progress.ts';

export async function exportExamples(path: string, { strict = false }: { strict?: boolean }): Promise<void> {
  const all = await withProgress('Measuring', () =>
    mapJsonLines(path, chainLineSchema, (line) => toExample(line, strict)),
  );
  const examples = all.filter((example) => example !== undefined);
  if (examples.length === 0) throw new Failure('eval_no_examples', { path: nameOf(path) });
  for (const example of examples) console.log(JSON.stringify(example));
  const why = strict ? 'with fewer than five steps or a broken rule' : 'with fewer than five steps';
  if (examples.length < all.length)
    console.error(`Left out ${all.length - examples.length} of ${all.length} chains, ${why}.`);
}
