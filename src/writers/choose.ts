import type { Model } from '../model/model.ts';
import type { Writer } from './writer.ts';

/** The model writer when a model is configured. The extractive one never stands in for a model that fails. */
export async function chooseWriter(model: Model | undefined): Promise<Writer> {
  return model
    ? (await import('./model/writer.ts')).createModelWriter(model)
    : (await import('./extractive/writer.ts')).extractiveWriter;
}
