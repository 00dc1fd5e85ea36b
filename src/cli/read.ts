import { readingCaveats } from '../caveats.ts';
import { loadConfig } from '../config.ts';
import { sourceText } from '../sources/passages.ts';
import { printable, readInput } from './input.ts';
import { withProgress } from './progress.ts';

export async function read(input: string): Promise<void> {
  const { allowHosts } = loadConfig();
  const source = await withProgress('Reading', () => readInput(input, allowHosts));
  console.log(sourceText(source));
  for (const caveat of readingCaveats(source, 'en')) console.error(printable(caveat));
}
