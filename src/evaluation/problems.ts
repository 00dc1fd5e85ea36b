import { getSystemErrorMap } from 'node:util';
import { Failure } from '../failure.ts';

/** What is wrong with one line of a file. */
export interface Problem {
  line: number;
  cause: string;
}

const MOST_SHOWN = 10;

function abridge(items: string[], separator: string): string {
  return (items.length > MOST_SHOWN ? [...items.slice(0, MOST_SHOWN), '…'] : items).join(separator);
}

/** One row for each cause, with the lines that have it. */
export function listProblems(problems: Problem[]): string {
  const linesByCause = new Map<string, string[]>();
  for (const { line, cause } of problems.toSorted((a, b) => a.line - b.line)) {
    const lines = linesByCause.get(cause) ?? [];
    lines.push(`line ${line}`);
    linesByCause.set(cause, lines);
  }
  // A cause can quote the file, whose text must not drive the terminal.
  const rows = [...linesByCause].map(
    ([cause, lines]) => `${abridge(lines, ', ')}: ${cause.replace(/\p{Cc}/gu, ' ')}`,
  );
  return `  ${abridge(rows, '\n  ')}`;
}

/** Words an error of the file system as the system does, such as "no such file or directory". */
export function fileFailure(
  code: 'eval_unreadable' | 'eval_unwritable',
  path: string,
  error: unknown,
): Failure {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new Failure(
    code,
    { path, reason: getSystemErrorMap().get(errno)?.[1] ?? message },
    { cause: error },
  );
}
