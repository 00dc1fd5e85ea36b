const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\x1b[2K';

/** Runs `work` with a status line on standard error, when that is a terminal. */
export async function withProgress<T>(
  first: string,
  work: (say: (status: string) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  let status = first;
  let frame = 0;
  const timer = setInterval(() => {
    process.stderr.write(`${CLEAR_LINE}${FRAMES[frame++ % FRAMES.length]} ${status}`);
  }, 80);
  try {
    return await work((next) => {
      status = next;
    });
  } finally {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  }
}
