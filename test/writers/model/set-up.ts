import { onTestFinished } from 'vitest';
import type { Chain } from '../../../src/density/chain.ts';
import { createModel } from '../../../src/model/model.ts';
import type { ModelSettings } from '../../../src/model/settings.ts';
import { createModelWriter } from '../../../src/writers/model/writer.ts';
import type { WriteOptions } from '../../../src/writers/writer.ts';
import { type Script, startModelServer } from '../../support/model-server.ts';
import { sourceOf } from '../../support/sources.ts';
import { BRIDGE } from './bridge.ts';

/** A model writer whose server follows a script. */
export async function setUp(script: Script, settings: Partial<ModelSettings> = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const writer = createModelWriter(createModel({ ...server.settings, ...settings }));

  async function write(options: WriteOptions = {}, source = sourceOf(BRIDGE)) {
    const chains: Chain[] = [];
    for await (const chain of writer.write(source, options)) chains.push(chain);
    const final = chains.at(-1) as Chain;
    return { chains, final, summaries: final.steps.map(({ summary }) => summary) };
  }
  return { requests: server.requests, writer, write };
}
