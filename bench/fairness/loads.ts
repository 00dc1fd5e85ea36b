import { readFileSync } from 'node:fs';
import { createRateLimiter } from '../../src/sandbox/api/rate-limits.ts';
import { type Actor, channels, type Sandbox } from '../../src/sandbox/sandbox.ts';
import { ferry } from '../../test/support/ferry.ts';
import { pdf } from '../../test/support/pdf.ts';

/** Gets an input ready, and returns how someone asks for it and how many answers they are then due. */
export type Load = (slack: Sandbox, asker: Actor) => { ask(): Promise<unknown>; answers: number };

/** In a source, this has the model list entities without end. */
export const ENDLESS = 'Endless entities';

const SENTENCES = ferry()
  .split(/(?<=\.)\s+/)
  .slice(1);
const sentence = (at: number): string => SENTENCES[at % SENTENCES.length] ?? '';
const MINUTE_MS = 60_000;

/** Words of 14 letters that all differ, which makes the largest index that the limits allow. */
function distinctWords(count: number, wordsAParagraph: number): string {
  const word = (at: number): string =>
    (36 ** 9 + at * 7919).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit] ?? '');
  const gap = (at: number): string => (at % wordsAParagraph === 0 ? '\n\n' : at % 12 === 0 ? '. ' : ' ');
  return Array.from({ length: count }, (_, at) => `the${word(at)}`.slice(0, 14) + gap(at + 1)).join('');
}

const upload =
  (files: () => { name: string; content: string | Uint8Array }[]): Load =>
  (_, asker) => {
    const made = files();
    return { ask: () => asker.dm('', { files: made }), answers: made.length };
  };

const copies = (count: number, extension: string, content: (at: number) => string | Uint8Array) =>
  upload(() =>
    Array.from({ length: count }, (_, at) => ({ name: `${at}.${extension}`, content: content(at) })),
  );

function scan(): Uint8Array {
  const jpeg = readFileSync(new URL('../../test/sources/image/fixtures/page.jpg', import.meta.url));
  return pdf(Array.from({ length: 20 }, () => [{ jpeg }]));
}

const talk = (count: number, people: number) =>
  Array.from({ length: count }, (_, at) => ({
    by: `Person ${at % people}`,
    at: Date.now() - (count - at + 1) * MINUTE_MS,
    text: `${sentence(at)} See item ${at}.`,
  }));

export const LOADS: Record<string, Load> = {
  '4.35M characters': copies(1, 'txt', () => distinctWords(290_000, 120)),
  '290,000 paragraphs': copies(1, 'txt', () => distinctWords(290_000, 1)),
  'three 19 MB pages': copies(3, 'html', (at) =>
    `<html><body>${`<p><b>${sentence(at)}</b></p>`.repeat(100_000)}`.slice(0, 19e6),
  ),
  'three 20-page scans': copies(3, 'pdf', scan),

  '400-person thread': (slack, asker) => {
    const limit = createRateLimiter(Date.now);
    slack.injectFaults((method, args) => {
      const retryAfter = method === 'users.info' && limit(method, 100, args);
      return retryAfter ? { status: 429, retryAfter } : undefined;
    });
    const [first, ...replies] = talk(400, 400);
    const [root] = first ? slack.seed(channels.launch, [{ ...first, replies }]) : [];
    if (!root) throw new Error('The thread was not made');
    return { ask: () => asker.shortcut(root), answers: 1 };
  },

  '5,000-message catch-up': (slack, asker) => {
    slack.seed(channels.launch, talk(5000, 60));
    return { ask: () => asker.command('catchup 7d', { channel: channels.launch }), answers: 1 };
  },

  'endless reply': (_, asker) => ({
    ask: () => asker.dm(`--words 300 ${ferry(ENDLESS)}\n\n${ferry()}\n\n${ferry()}`),
    answers: 1,
  }),

  '30 requests at once': (_, asker) => ({
    ask: () => Promise.all(Array.from({ length: 30 }, (_, at) => asker.dm(ferry(`Flood ${at}`)))),
    answers: 30,
  }),
};
