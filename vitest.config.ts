import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], timeout: number, more = {}) => ({
  test: {
    name,
    include,
    testTimeout: timeout,
    hookTimeout: timeout,
    expect: { poll: { timeout: timeout / 2 } },
    ...more,
  },
});

export default defineConfig({
  test: {
    projects: [
      project('default', ['test/**/*.test.ts'], 60_000, { exclude: ['test/browser/**', 'test/live/**'] }),
      // The same tests again, with PostgreSQL as the store and BullMQ as the queue.
      project('postgres', ['test/{store,queue,e2e}/*.test.ts'], 60_000, {
        env: { POSTGRES_UNDER_TEST: process.env.TEST_DATABASE_URL || 'postgres://localhost/postgres' },
      }),
      // The first-run checks again, on a real workspace.
      project('slack', ['test/e2e/first-run.test.ts'], 120_000, { env: { SLACK_UNDER_TEST: 'true' } }),
      project('browser', ['test/browser/*.test.ts'], 120_000),
      project('live', ['test/live/*.test.ts'], 900_000),
    ],
  },
});
