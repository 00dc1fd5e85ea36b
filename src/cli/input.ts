import { MAX_BYTES } from '../sources/limits.ts';
import { readDocument, readFile, readLink } from '../sources/read.ts';
import { collect } from '../sources/size.ts';
import type { Source } from '../sources/source.ts';

async function readStandardInput(): Promise<Source> {
  return readDocument({ bytes: await collect(process.stdin, MAX_BYTES) });
}

/** Reads a command's `<input>`: a link, a file, or `-`. */
export function readInput(input: string, allowHosts: string[]): Promise<Source> {
  if (input === '-') return readStandardInput();
  return /^[a-z][a-z\d+.-]+:\/\//i.test(input) ? readLink(input, { allowHosts }) : readFile(input);
}

/** Other people's text must not drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');
