import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** The whole database as plain SQL, less what only psql or the newest servers understand. */
export function dumpDatabase(url) {
  const flags = ['--inserts', '--no-owner', '--no-privileges', '--no-comments'];
  return execFileSync(join(process.env.POSTGRES_BIN, 'pg_dump'), [...flags, url], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  }).replace(/^(\\(un)?restrict |SET transaction_timeout ).*\n/gm, '');
}
