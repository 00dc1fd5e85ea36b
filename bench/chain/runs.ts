import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import PQueue from 'p-queue';
import type { Chain } from '../../src/density/chain.ts';
import type { Usage } from '../../src/model/completion.ts';
import type { Model } from '../../src/model/model.ts';

/** One attempt at a chain, with everything needed to score it again. */
export interface Run {
  id: string;
  calls: (Usage & { reply: string })[];
  /** What the reader would get. Empty after a failure. */
  summaries: string[];
  outcomes?: Chain['outcomes'];
  error?: string;
}

export async function readSaved<T>(path: string): Promise<T[]> {
  if (!existsSync(path)) return [];
  const lines = (await readFile(path, 'utf8')).split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Works on each item that the file lacks, saving each result as it ends, so that a benchmark can resume. */
export async function saveMissing<T extends { id: string }>(
  path: string,
  items: T[],
  concurrency: number,
  work: (item: T) => Promise<object>,
): Promise<void> {
  const done = new Set((await readSaved<T>(path)).map(({ id }) => id));
  const tasks = items
    .filter(({ id }) => !done.has(id))
    .map((item) => async (): Promise<void> => {
      await appendFile(path, `${JSON.stringify({ id: item.id, ...(await work(item)) })}\n`);
      console.error(`${path}: ${item.id}`);
    });
  await new PQueue({ concurrency }).addAll(tasks);
}

/** The model, with each call's reply and usage added to `calls`. */
export function recording(model: Model, calls: Run['calls']): Model {
  const stream: Model['stream'] = async function* (request) {
    const call = { reply: '', inputTokens: 0, outputTokens: 0 };
    calls.push(call);
    const onUsage = (usage: Usage): void => void Object.assign(call, usage);
    for await (const reply of model.stream({ ...request, onUsage })) {
      call.reply = reply.text;
      yield reply;
    }
  };
  const complete: Model['complete'] = async (request) => {
    let last = { text: '', truncated: false };
    for await (last of stream(request));
    return last;
  };
  return { ...model, stream, complete };
}
