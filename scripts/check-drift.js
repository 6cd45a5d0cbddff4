// Fails if the migrations and the Prisma schema describe different databases. Run it through with-postgres.js.
import { run, tool } from './steps.js';

const env = { DATABASE_URL: process.env.TEST_DATABASE_URL };
if (!env.DATABASE_URL) throw new Error('TEST_DATABASE_URL must name an empty database.');
// Any command applies the migrations.
run(process.execPath, ['dist/broadsheet.js', 'source', 'list'], { env, quiet: true });
tool('prisma', ['migrate', 'diff', '--from-config-datasource', '--to-schema', 'prisma/schema', '--exit-code'], { env });
