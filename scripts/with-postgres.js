// Runs a command with TEST_DATABASE_URL naming a throwaway Postgres.
import { startPostgres } from './postgres.js';
import { run } from './steps.js';

const postgres = await startPostgres();
process.on('exit', postgres.close);
run(process.argv[2], process.argv.slice(3), { env: { TEST_DATABASE_URL: postgres.url } });
