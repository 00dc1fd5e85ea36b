import { createHash } from 'node:crypto';
import type { Chain } from '../../density/chain.ts';
import type { Model } from '../../model/model.ts';
import type { ModelSettings } from '../../model/settings.ts';
import { sourceText } from '../../sources/passages.ts';
import type { Source } from '../../sources/source.ts';
import { prepare } from '../analysis.ts';
import { targetFor } from '../target.ts';
import type { WriteOptions, Writer } from '../writer.ts';
import { checkCalls, condense } from './condense.ts';
import { grow } from './grow.ts';
import type { Job } from './job.ts';
import { chainMessages, notesMessages } from './prompt.ts';

export function createModelWriter(model: Model): Writer {
  const { settings } = model;
  const { contextTokens } = settings;

  function check(source: Source, options: WriteOptions): void {
    checkCalls({ text: sourceText(source), contextTokens, target: targetFor(source, options) });
  }

  async function* write(source: Source, options: WriteOptions): AsyncGenerator<Chain> {
    check(source, options);
    const { signal, onCall } = options;
    const target = targetFor(source, options);
    const { language, unit } = target;
    // This only saves time. Whatever makes it fail will be reported when the first step is measured.
    prepare({ source, language }, signal).catch(() => {});

    const job: Job = { model, contextTokens, source, text: sourceText(source), target, signal, onCall };
    const text = await condense(job);
    const condensed = text !== sourceText(source);
    for await (const { ladder, ...progress } of grow({ ...job, text }))
      yield { ...progress, writer: 'model', language, unit, condensed, steps: ladder.steps };
  }

  return { fingerprint: fingerprintOf(settings), check, write };
}

/** Hashed, as an address can hold a password. */
function fingerprintOf({ model, baseUrl, contextTokens }: ModelSettings): string {
  const prompts = [chainMessages('', { language: 'en', unit: 'words', length: 0 }), notesMessages('', 0)];
  const digest = createHash('sha256').update(JSON.stringify([baseUrl, contextTokens, prompts]));
  return `model ${model} ${digest.digest('hex').slice(0, 16)}`;
}
