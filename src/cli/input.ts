import { MAX_BYTES } from '../sources/limits.ts';
import { readDocument, readFile, readLink } from '../sources/read.ts';
import type { Source } from '../sources/source.ts';

async function readStandardInput(): Promise<Source> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    // The reader refuses what is over the limit; there is no need to hold the rest.
    if (size > MAX_BYTES) break;
  }
  return readDocument({ bytes: Buffer.concat(chunks) });
}

/** Reads a command's `<input>`: a link, a file, or `-`. */
export function readInput(input: string, allowHosts: string[]): Promise<Source> {
  if (input === '-') return readStandardInput();
  return /^[a-z][a-z\d+.-]+:\/\//i.test(input) ? readLink(input, { allowHosts }) : readFile(input);
}
