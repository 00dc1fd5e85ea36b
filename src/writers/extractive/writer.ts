import type { Chain } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import { USUAL_WORDS } from '../../options.ts';
import { isTalk, type Source } from '../../sources/source.ts';
import { extract } from '../analysis.ts';
import { type Target, targetFor } from '../target.ts';
import type { WriteOptions, Writer } from '../writer.ts';

/** Picks whole source sentences or messages, denser at each step. It needs no model and no network. */
export const extractiveWriter: Writer = {
  fingerprint: 'extractive 2',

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
      ...(isTalk(source) && { layout: 'lines' }),
      steps,
    };
  },
};

export function untranslatedTarget(
  source: Source,
  { language = source.language, words }: WriteOptions,
): Target {
  // Messages can't be fused as a model fuses them, so a third of a short thread would be two lines.
  const target = targetFor(source, { words: words ?? (isTalk(source) ? USUAL_WORDS : undefined) });
  if (language !== source.language) throw new Failure('cannot_translate');
  return target;
}
