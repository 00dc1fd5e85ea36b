import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Chain } from '../../density/chain.ts';
import type { Model } from '../../model/model.ts';
import { windowAfterOverflow } from '../../model/overflow.ts';
import type { ModelSettings } from '../../model/settings.ts';
import { numberPassages, openingMessages, tokensOf } from '../../prompts/opening.ts';
import type { Source } from '../../sources/source.ts';
import { prepare } from '../analysis.ts';
import { targetFor } from '../target.ts';
import type { WriteOptions, Writer } from '../writer.ts';
import { checkCalls, fitSource } from './condense.ts';
import { writeInOneCall } from './one-call.ts';
import { writeStepByStep } from './step-by-step.ts';
import { roomForSource } from './window.ts';
import type { Plan } from './writing.ts';

/** The prompts, the schema, and the code that judges, measures and checks what comes back. */
const DECIDING_FOLDERS = ['./', '../../prompts/', '../../density/', '../../text/', '../../check/'];

export function createModelWriter(model: Model): Writer {
  function planFor(source: Source, options: WriteOptions): Plan {
    const { focus, signal, onCall } = options;
    const { contextTokens } = model.settings;
    return { model, contextTokens, source, target: targetFor(source, options), focus, signal, onCall };
  }

  return {
    fingerprint: fingerprintOf(model.settings),
    check: (source, options) => checkCalls(planFor(source, options)),
    async *write(source, options) {
      yield* write(planFor(source, options));
    },
  };
}

/** Starts again with a smaller window each time that the server reports an overflow, which is always before step 3. */
async function* write(plan: Plan): AsyncGenerator<Chain> {
  const { model, source, target, signal } = plan;
  const { language, unit } = target;
  // This only saves time. Whatever makes it fail will be reported when the first step is measured.
  prepare({ source, language }, signal).catch(() => {});
  try {
    const { shown, condensed, notesCut } = await fitSource(plan);
    const writeSteps = model.settings.small ? writeStepByStep : writeInOneCall;
    for await (const progress of writeSteps({ ...plan, opening: openingMessages(source, shown) }))
      yield { ...progress, writer: 'model', language, unit, condensed, ...(notesCut && { notesCut }) };
  } catch (error) {
    const contextTokens = windowAfterOverflow(error, plan.contextTokens, () => tokensTaken(plan));
    if (contextTokens === undefined) throw error;
    yield* write({ ...plan, contextTokens });
  }
}

/** The most that a call about the whole source can have taken of the window. */
function tokensTaken(plan: Plan): number {
  return plan.contextTokens - Math.max(0, roomForSource(plan) - tokensOf(numberPassages(plan.source)));
}

/** The code itself is hashed, so that no change to it can be left out. So is the address, which can hold a password. */
function fingerprintOf({ model, baseUrl, contextTokens, small = false }: ModelSettings): string {
  const digest = createHash('sha256').update(JSON.stringify([baseUrl, contextTokens, small]));
  for (const folder of DECIDING_FOLDERS.map((path) => new URL(path, import.meta.url))) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /\.[jt]s$/.test(name),
    );
    for (const name of files.sort()) digest.update(readFileSync(new URL(name, folder)));
  }
  return `model ${model} ${digest.digest('hex').slice(0, 16)}`;
}
