import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { ANCHOR_STEP, type Draft } from '../../src/density/chain.ts';
import {
  chainReply,
  endOfStep,
  type ModelServer,
  startModelServer,
} from '../../test/support/model-server.ts';

export type BotName = 'cod' | 'A' | 'B' | 'C';

export interface Pace {
  firstTokenMs: number;
  tokensPerSecond: number;
}

export interface Call {
  at: number;
  isCheck: boolean;
  /** When a reply in our format has given the whole of step 3. */
  anchorAt: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Replay {
  server: ModelServer;
  /** Replays this chain from now on, and returns the list that its calls are added to. */
  play(steps: Draft[]): Call[];
}

/** Finds every sentence that the check lists sound, at the length of a real verdict. */
function verdicts(prompt: string): string | undefined {
  const [, listed] = prompt.split('Check each numbered sentence');
  const checks = listed
    ?.match(/^\d+\. /gm)
    ?.map((_, at) => ({ sentence: at + 1, passages: [1, 2], quotes: [], faults: [], correction: '' }));
  return checks && JSON.stringify({ steps: [], outcomes: [], focusAbsent: false, checks });
}

const FORMATS: Record<BotName, (steps: Draft[], call: number) => string> = {
  cod: (steps) => chainReply(steps),
  A: (steps) =>
    JSON.stringify(
      steps.map(({ missing, summary }) => ({
        Missing_Entities: missing.join('; '),
        Denser_Summary: summary,
      })),
      null,
      4,
    ),
  B: (steps, call) => JSON.stringify(steps[call]),
  C: (steps) => steps[ANCHOR_STEP - 1]?.summary ?? '',
};

const tokensIn = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

/** A model server that answers each call with a recorded chain, in one bot's format, at a set pace. */
export async function startReplay(bot: BotName, pace: Pace): Promise<Replay> {
  let steps: Draft[] = [];
  let calls: Call[] = [];
  const server = await startModelServer(({ prompt }) => {
    const at = performance.now();
    const check = verdicts(prompt);
    const text = check ?? FORMATS[bot](steps, calls.length);
    const outputTokens = tokensIn(text);
    const msPerCharacter = (1000 * outputTokens) / pace.tokensPerSecond / text.length;
    const call = { at, isCheck: Boolean(check), anchorAt: 0, inputTokens: tokensIn(prompt), outputTokens };
    calls.push(call);
    // The server sends four characters at a time, so its pace is scaled to make the reply last as its real tokens would.
    const lastPiece = Math.floor((endOfStep(steps, ANCHOR_STEP) - 1) / 4) * 4;
    call.anchorAt = at + pace.firstTokenMs + lastPiece * msPerCharacter;
    const firstTokenMs = pace.firstTokenMs - (performance.now() - at);
    return { text, pace: { firstTokenMs, tokensPerSecond: 250 / msPerCharacter } };
  });
  return {
    server,
    play(next) {
      steps = next;
      calls = [];
      return calls;
    },
  };
}
