import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Environment } from '../../src/config.ts';
import type { Draft } from '../../src/density/chain.ts';
import { sum } from '../../src/evaluation/arithmetic.ts';
import { isFinishedCard } from '../../test/support/cards.ts';
import { startReplica, untilReady } from '../../test/support/process.ts';
import { openStage, type Sighting, watch } from '../stage.ts';
import { type BotName, type Pace, startReplay } from './replay.ts';

/** Milliseconds from the command, and counts. A figure that doesn't apply is left out. */
export type Timing = Partial<Record<string, number>>;

export interface Contestant {
  summarize(page: string, steps: Draft[]): Promise<Timing>;
  close(): Promise<void>;
}

const BASELINE = fileURLToPath(new URL('baseline.ts', import.meta.url));

/** One bot on a stage of its own. Without a pace it uses the real model server that the environment names. */
export async function enter(bot: BotName, data: string, pace?: Pace): Promise<Contestant> {
  const replay = pace && (await startReplay(bot, pace));
  const startBaseline = (env: Environment) =>
    untilReady(
      spawn(process.execPath, ['--import', 'tsx', BASELINE, bot, join(data, 'paper-prompt.txt')], { env }),
    );
  const model = replay ? { OPENAI_BASE_URL: replay.server.url, COD_CONTEXT_TOKENS: '100000' } : process.env;
  const { slack, site, close } = await openStage(model, bot === 'cod' ? startReplica : startBaseline);
  const person = slack.as('maya');
  const command = () => person.command(`${site.url}/article`);

  async function summarize(page: string, steps: Draft[]): Promise<Timing> {
    site.pages['/article'] = page;
    const calls = replay?.play(steps) ?? [];
    const { sentAt, seen, ms } = await watch(
      slack,
      command,
      bot === 'cod' ? undefined : ({ text }) => text.startsWith('Done:'),
    );
    const spent = replay && {
      'model calls': calls.length,
      'input tokens': sum(calls.map((call) => call.inputTokens)),
      'output tokens': sum(calls.map((call) => call.outputTokens)),
    };
    if (bot !== 'cod')
      return { 'first words': (seen[0]?.at ?? 0) - sentAt, 'first summary': ms, 'step 3': ms, ...spent };

    const firstWith = (pattern: RegExp): Sighting => {
      const sighting = seen.find(({ text }) => pattern.test(text));
      if (!sighting) throw new Error(`No card appeared: ${seen.at(-1)?.text}`);
      return sighting;
    };
    const anchorAt = firstWith(/Density 3 of/).at;
    const [first, ...later] = calls;
    const repairs = later.filter(({ isCheck }) => !isCheck);
    const rewritten = repairs.some(({ at }) => at + (pace?.firstTokenMs ?? 0) < anchorAt);
    const card = firstWith(/\[Sources\]/).message;
    const click = await watch(slack, () => person.click(card, 'Sparser'));
    const callsBefore = calls.length;
    const again = await watch(
      slack,
      command,
      ({ message }) => message.ts !== card.ts && isFinishedCard(message),
    );
    return {
      'first summary': firstWith(/Density \d of/).at - sentAt,
      'step 3': anchorAt - sentAt,
      buttons: firstWith(/\[Sources\]/).at - sentAt,
      checked: ms,
      'own time': first && !rewritten ? first.at - sentAt + (anchorAt - first.anchorAt) : undefined,
      'same source again': again.ms,
      click: click.ms,
      ...spent,
      ...(replay && {
        repaired: Number(repairs.length > 0),
        'step 3 rewritten': Number(rewritten),
        'calls for the repeat': calls.length - callsBefore,
      }),
    };
  }

  return { summarize, close: () => Promise.all([close(), replay?.server.close()]).then(() => {}) };
}
