import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const files = readdirSync('tests', { recursive: true }).flatMap((name) =>
  name.endsWith('.test.ts') ? `tests/${name}` : [],
);
const opensStore = (file) => /support\/desk'/.test(readFileSync(file, 'utf8')) || file.startsWith('tests/promises/');

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // Only the tests that open a store are worth running again on a Postgres server.
    include: mode === 'database' ? files.filter(opensStore) : files,
    env: { BROADSHEET_CRAWL_HOSTS: '127.0.0.1' },
    globalSetup: 'tests/support/global-setup.ts',
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
