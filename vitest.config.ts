import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], testTimeout: number, exclude: string[] = []) => ({
  test: { name, include, exclude, testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    projects: [
      project('default', ['test/**/*.test.ts'], 60_000, ['test/browser/**', 'test/live/**']),
      project('browser', ['test/browser/*.test.ts'], 120_000),
      project('live', ['test/live/*.test.ts'], 900_000),
    ],
  },
});
