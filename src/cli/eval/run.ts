import { loadConfig } from '../../config.ts';
import { refuseFailed } from '../../evaluation/batch.ts';
import { toLine } from '../../evaluation/results-file.ts';
import { writingBatch } from '../../evaluation/run.ts';
import { parseLanguage, parseWords } from '../../options.ts';
import { type BatchFlags, runWithProgress } from './batch.ts';

interface Flags extends BatchFlags {
  vanilla?: boolean;
  lang?: string;
  words?: string;
}

export async function run(path: string, flags: Flags): Promise<void> {
  const config = loadConfig();
  const batch = await writingBatch(config, {
    vanilla: flags.vanilla,
    language: flags.lang === undefined ? undefined : parseLanguage(flags.lang),
    words: flags.words === undefined ? undefined : parseWords(flags.words),
  });
  let withoutBaseline = 0;
  const progress = await runWithProgress(path, batch, flags, (chain) => {
    if (flags.vanilla && !chain.vanilla) withoutBaseline++;
    if (flags.out === undefined) process.stdout.write(toLine(chain));
  });
  if (progress.done > 0)
    console.error(
      `${progress.done} of ${progress.total} chains written by ${config.model?.model ?? 'the extractive writer'}.`,
    );
  if (withoutBaseline > 0)
    console.error(
      `No vanilla summary for ${withoutBaseline} of them: the article or the reply was too long for one call.`,
    );
  refuseFailed(progress);
}
