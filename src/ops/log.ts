import { type DestinationStream, type Logger, pino } from 'pino';

export type Log = Logger;

/** An error's message can quote a token or someone's text, so only its kind and its stack frames are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = '', code, cause } = error as NodeJS.ErrnoException;
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  return {
    type: name,
    code,
    stack: frames.map((frame) => frame.trim()),
    cause: cause && describeError(cause),
  };
}

/** JSON lines on standard output. Pass errors as `error`. */
export function createLog(level: string, destination?: DestinationStream): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    { level, formatters, timestamp: pino.stdTimeFunctions.isoTime, serializers: { error: describeError } },
    destination,
  );
}
