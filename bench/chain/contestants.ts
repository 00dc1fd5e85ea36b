import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chooseWriter } from '../../src/check/choose-writer.ts';
import type { Chain } from '../../src/density/chain.ts';
import type { Model } from '../../src/model/model.ts';
import { sourceText } from '../../src/sources/passages.ts';
import { createModelWriter } from '../../src/writers/model/writer.ts';
import { targetFor } from '../../src/writers/target.ts';
import { readAuthorsReply } from './authors-reply.ts';
import { type Run, recording } from './runs.ts';
import type { Sample } from './sources.ts';

type Written = Pick<Run, 'summaries' | 'outcomes'>;

const AUTHORS_TOKENS = 4000;

async function lastOf(chains: AsyncIterable<Chain>): Promise<Written> {
  let last: Chain | undefined;
  for await (last of chains);
  return { summaries: last?.steps.map(({ summary }) => summary) ?? [], outcomes: last?.outcomes };
}

function ours(model: Model, { source, language }: Sample): Promise<Written> {
  return lastOf(createModelWriter(model).write(source, { language }));
}

/** Ours as a card has it, after the check. */
async function checked(model: Model, { source, language }: Sample): Promise<Written> {
  return lastOf((await chooseWriter(model)).write(source, { language }));
}

/** Their prompt as published. It knows only English, so one line is added for a summary in Japanese. */
async function authors(model: Model, { source, language }: Sample): Promise<Written> {
  const prompt = await readFile(join(process.argv[2] ?? '', 'paper-prompt.txt'), 'utf8');
  const article = `${source.title}\n\n${sourceText(source)}`.trim();
  const japanese = '\n\nWrite the summaries in Japanese, where 80 words are about 210 characters.';
  const content = prompt.replace('{{ARTICLE}}', () => article) + (language === 'ja' ? japanese : '');
  const { text } = await model.complete({ messages: [{ role: 'user', content }], maxTokens: AUTHORS_TOKENS });
  return { summaries: readAuthorsReply(text).map(({ summary }) => summary) };
}

/** The writer of commit 89cdd87, from a built checkout. Every source here fits a large model, so none is condensed. */
async function released(model: Model, { source, language }: Sample): Promise<Written> {
  const checkout = process.env.RELEASED;
  if (!checkout) throw new Error('Set RELEASED to a built checkout of 89cdd87');
  const { grow } = await import(pathToFileURL(resolve(checkout, 'dist/writers/model/grow.js')).href);
  const text = sourceText(source);
  const { contextTokens } = model.settings;
  const job = {
    model,
    contextTokens,
    source: { ...source, text },
    text,
    target: targetFor(source, { language }),
  };
  let steps: Chain['steps'] = [];
  for await (const { ladder } of grow(job)) steps = ladder.steps;
  return { summaries: steps.map(({ summary }) => summary) };
}

export const CONTESTANTS: Record<string, typeof ours> = { authors, released, ours, checked };

export async function compete(name: string, model: Model, sample: Sample): Promise<Omit<Run, 'id'>> {
  const contestant = CONTESTANTS[name];
  if (!contestant) throw new Error(`No such writer: ${name}`);
  const calls: Run['calls'] = [];
  try {
    return { calls, ...(await contestant(recording(model, calls), sample)) };
  } catch (error) {
    // By name, since the released writer has a class of its own.
    if (!(error instanceof Error && error.name === 'Failure')) throw error;
    return { calls, summaries: [], error: error.message };
  }
}
