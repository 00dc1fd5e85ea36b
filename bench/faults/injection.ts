import type { Fault, FaultHook } from '../../src/sandbox/sandbox.ts';
import { FERRY_STEPS } from '../../test/support/ferry.ts';
import { chainReply, type ModelRequest, type Reply } from '../../test/support/model-server.ts';
import type { Random } from './random.ts';

export type Tally = (fault: string) => void;

const SLACK_FAULT_RATE = 0.12;
const SLACK_FAULTS: [string, Fault][] = [
  ['Slack 429', { status: 429 }],
  ['Slack 500', { status: 500 }],
  ['dropped before', { drop: 'before' }],
  ['dropped after', { drop: 'after' }],
];

export function slackFaults(random: Random, tally: Tally): FaultHook {
  return () => {
    const delayMs = random() * 40;
    const [name, fault] = SLACK_FAULTS[Math.floor((random() / SLACK_FAULT_RATE) * SLACK_FAULTS.length)] ?? [];
    if (name) tally(name);
    return { delayMs, ...fault };
  };
}

const MODEL_FAULT_RATE = 0.15;
const MODEL_FAULTS = ['stall', 'cut', 'end'] as const;

const RECAP_LINE = { kind: 'topic', title: '', passages: [1], steps: ['Atlas 2.0 needs a launch date.'] };

function replyTo({ prompt }: ModelRequest): string {
  if (prompt.includes('Catch the reader up')) return JSON.stringify({ lines: [RECAP_LINE] });
  if (prompt.includes('The question to answer'))
    return chainReply([{ missing: [], summary: 'The Harbor Authority paid $24 million.' }]);
  return chainReply(FERRY_STEPS);
}

export function modelFaults(random: Random, tally: Tally): (request: ModelRequest) => Reply {
  return (request) => {
    const text = replyTo(request);
    const kind = MODEL_FAULTS[Math.floor((random() / MODEL_FAULT_RATE) * MODEL_FAULTS.length)];
    if (kind) tally(kind === 'stall' ? 'model stall' : 'cut stream');
    const fault = kind && { kind, at: Math.floor(random() * text.length) };
    return { text, fault, pace: { firstTokenMs: 400, tokensPerSecond: 500 } };
  };
}
