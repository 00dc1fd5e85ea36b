import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Environment } from '../../src/config.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts the built command with these settings and no others. */
function spawnCod(args: string[], settings: Environment, cwd = tmpdir()) {
  return spawn(process.execPath, [MAIN, ...args], { env: settings, cwd });
}

export async function runCod(
  args: string[],
  {
    settings = {},
    input = '',
    cwd,
  }: { settings?: Environment; input?: string | Uint8Array; cwd?: string } = {},
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = spawnCod(args, settings, cwd);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { code, stdout, stderr };
}

export interface Replica {
  child: ChildProcess;
  port: number;
  /** Resolves with the exit code. */
  kill(signal: NodeJS.Signals): Promise<number | null>;
}

/** Runs `cod start` until it says that it is ready. */
export function startReplica(settings: Environment): Promise<Replica> {
  return untilReady(spawnCod(['start'], { PORT: '0', ...settings }));
}

/** Waits for a process to log `ready`. */
export function untilReady(child: ChildProcessWithoutNullStreams): Promise<Replica> {
  const exited = once(child, 'exit').then(([code]) => code);
  child.stderr.on('data', (bytes) => process.stderr.write(bytes));
  const kill: Replica['kill'] = (signal) => {
    child.kill(signal);
    return exited;
  };
  return new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (json) => {
      // A killed process may leave half a line.
      const line = json.endsWith('}') ? JSON.parse(json) : {};
      if (line.msg === 'ready') resolve({ child, port: line.port, kill });
    });
    void exited.then((code) => reject(new Error(`The process ended with ${code}`)));
  });
}
