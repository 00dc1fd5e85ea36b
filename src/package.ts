import { readFileSync } from 'node:fs';

/** Reads a file at the package's root. */
export function readPackageFile(name: string): string {
  return readFileSync(new URL(`../${name}`, import.meta.url), 'utf8');
}
