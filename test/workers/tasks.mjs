import { threadId } from 'node:worker_threads';
import { Failure } from '../../dist/failure.js';
import { serve } from '../../dist/workers/serve.js';

const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export default serve({
  thread: () => threadId,
  double: (number) => number * 2,
  refuse(megabytes) {
    throw new Failure('too_large', { megabytes });
  },
  crash() {
    throw new Error('a bug');
  },
  /** Counts its start in `starts`, then runs until `gate` is set. */
  hold({ starts, gate }) {
    Atomics.add(starts, 0, 1);
    while (Atomics.load(gate, 0) === 0) pause(5);
    return 'done';
  },
  spin() {
    for (;;) pause(10);
  },
  fillHeap() {
    for (const kept = []; ; ) kept.push(Array(10_000).fill(kept.length));
  },
  fillBuffers() {
    const kept = Array.from({ length: 20 }, () => Buffer.alloc(10_000_000, 1));
    while (kept.length > 0) pause(10);
  },
});
