import type { Model } from '../model/model.ts';
import { extractiveWriter } from '../writers/extractive/writer.ts';
import type { Writer } from '../writers/writer.ts';

/**
 * The model writer and its check when a model is configured. The extractive writer only quotes, so it needs no
 * check, and it never stands in for a model that fails.
 */
export async function chooseWriter(model: Model | undefined): Promise<Writer> {
  if (!model) return extractiveWriter;
  const [{ createModelWriter }, { withCheck }] = await Promise.all([
    import('../writers/model/writer.ts'),
    import('./checked-writer.ts'),
  ]);
  return withCheck(createModelWriter(model), model);
}
