import type { Chain } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Source } from '../../sources/source.ts';
import { extract } from '../analysis.ts';
import { type Target, targetFor } from '../target.ts';
import type { WriteOptions, Writer } from '../writer.ts';

/** Picks whole source sentences, denser at each step. It needs no model and no network. */
export const extractiveWriter: Writer = {
  fingerprint: 'extractive 1',

  check(source: Source, options: WriteOptions): void {
    untranslatedTarget(source, options);
  },

  async *write(source: Source, options: WriteOptions): AsyncGenerator<Chain> {
    const target = untranslatedTarget(source, options);
    const steps = await extract({ source, target }, options.signal);
    yield {
      stage: 'final',
      writer: 'extractive',
      language: target.language,
      unit: target.unit,
      condensed: false,
      steps,
    };
  },
};

function untranslatedTarget(source: Source, { language = source.language, words }: WriteOptions): Target {
  const target = targetFor(source, { words });
  if (language !== source.language) throw new Failure('cannot_translate');
  return target;
}
