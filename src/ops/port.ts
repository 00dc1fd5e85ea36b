import { Failure } from '../failure.ts';

const DEFAULT_PORT = 3000;

/** Calls `listen` with the configured port. With none set it tries 3000 and then, if `anyWillDo`, a free one. */
export async function onPort<T>(
  port: number | undefined,
  anyWillDo: boolean,
  listen: (port: number) => Promise<T>,
): Promise<T> {
  try {
    return await listen(port ?? DEFAULT_PORT);
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (syscall !== 'listen') throw cause;
    if (port === undefined && anyWillDo) return listen(0);
    throw new Failure(
      'port_unavailable',
      { port: String(port ?? DEFAULT_PORT), reason: String(code) },
      { cause },
    );
  }
}
