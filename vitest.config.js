import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** What can differ on a Postgres server: locks, concurrent transactions, indexes, session settings and migrations. */
const ON_A_SERVER = [
  'tests/{archive,db,events,promises,queue,search,upkeep}/*.test.ts',
  'tests/auth/{auth,session-secret}.test.ts',
  'tests/capabilities/{merge-entities,review}.test.ts',
  'tests/cli/many-processes.test.ts',
  'tests/delivery/{alerts,delivery}.test.ts',
  'tests/headlines/join-stories.test.ts',
  'tests/ingest/{ingest,store-feed}.test.ts',
  'tests/sources/crawling.test.ts',
  'tests/web/session-cookie.test.ts',
];

/** These replace a module, so each needs its own copy of the others. */
const WITH_MOCKS = [
  'tests/ingest/large-uploads.test.ts',
  'tests/ask/saved-answers.test.ts',
  'tests/web/exports.test.ts',
];

// Loading lib/ anew for each file would take longer than most of their tests do.
const sharingModules = (include) => ({
  extends: true,
  test: { name: 'shared', include, exclude: WITH_MOCKS, isolate: false },
});
const isolated = { extends: true, test: { name: 'isolated', include: WITH_MOCKS } };

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    projects: mode === 'database' ? [sharingModules(ON_A_SERVER)] : [sharingModules(['tests/**/*.test.ts']), isolated],
    env: { BROADSHEET_CRAWL_HOSTS: '127.0.0.1' },
    globalSetup: 'tests/support/global-setup.ts',
    // A test's store ends before optimising Postgres's WebAssembly would pay, and that costs a second each time.
    execArgv: ['--liftoff-only'],
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
