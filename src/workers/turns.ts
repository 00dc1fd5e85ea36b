import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 5;

/** `Array.map` for a list that may be long, and that isn't worth copying to a thread. It lets other requests through as it goes. */
export async function mapInTurns<T, U>(items: readonly T[], map: (item: T, at: number) => U): Promise<U[]> {
  const mapped: U[] = [];
  let due = performance.now() + TURN_MS;
  for (const item of items) {
    mapped.push(map(item, mapped.length));
    if (performance.now() < due) continue;
    await nextTurn();
    due = performance.now() + TURN_MS;
  }
  return mapped;
}
