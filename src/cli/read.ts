import { loadConfig } from '../config.ts';
import { readInput } from './input.ts';
import { withProgress } from './progress.ts';

export async function read(input: string): Promise<void> {
  const { allowHosts } = loadConfig();
  const { text } = await withProgress('Reading', () => readInput(input, allowHosts));
  console.log(text);
}
