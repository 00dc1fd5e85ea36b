import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import PQueue from 'p-queue';
import type { Draft } from '../src/density/chain.ts';
import { Failure } from '../src/failure.ts';
import type { Usage } from '../src/model/completion.ts';
import type { Model } from '../src/model/model.ts';

export interface Article {
  id: string;
  article: string;
}

/** One attempt at a chain, with everything needed to score it again. */
export interface Run {
  id: string;
  calls: (Usage & { reply: string })[];
  /** The ladder that the reader would get, where the replies alone don't say. */
  drafts?: Draft[];
  error?: string;
}

export async function readLines<T>(path: string): Promise<T[]> {
  if (!existsSync(path)) return [];
  const lines = (await readFile(path, 'utf8')).split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Runs `write` on each article that the file lacks, saving each run as it ends, so that a benchmark can resume. */
export async function runMissing(
  path: string,
  articles: Article[],
  model: Model,
  concurrency: number,
  write: (model: Model, article: string) => Promise<Draft[] | undefined>,
): Promise<void> {
  const done = new Set((await readLines<Run>(path)).map(({ id }) => id));
  const tasks = articles
    .filter(({ id }) => !done.has(id))
    .map(({ id, article }) => async (): Promise<void> => {
      const run: Run = { id, calls: [] };
      try {
        run.drafts = await write(recording(model, run), article);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        run.error = error.code;
      }
      await appendFile(path, `${JSON.stringify(run)}\n`);
      console.error(`${path}: ${done.add(id).size} of ${articles.length}`);
    });
  await new PQueue({ concurrency }).addAll(tasks);
}

function recording(model: Model, run: Run): Model {
  return {
    ...model,
    async *stream(request) {
      const call = { reply: '', inputTokens: 0, outputTokens: 0 };
      run.calls.push(call);
      const onUsage = (usage: Usage): void => void Object.assign(call, usage);
      for await (const reply of model.stream({ ...request, onUsage })) {
        call.reply = reply.text;
        yield reply;
      }
    },
  };
}
