import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return String(port);
}

/** A throwaway Postgres server on loopback, from the programs in POSTGRES_BIN. */
export async function startPostgres(settings = '') {
  const bin = process.env.POSTGRES_BIN;
  if (!bin) throw new Error('Set POSTGRES_BIN to the bin folder of a Postgres that has pgvector.');
  const folder = mkdtempSync('/tmp/broadsheet-postgres-');
  chmodSync(folder, 0o777);
  // Postgres refuses to run as root.
  const asUser = process.getuid() === 0 ? ['runuser', '-u', 'nobody', '--'] : [];
  function run(program, ...args) {
    const [command, ...rest] = [...asUser, join(bin, program), '-D', join(folder, 'data'), ...args];
    execFileSync(command, rest, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  const port = await freePort();
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 ${settings}`;
  const start = () => run('pg_ctl', 'start', '-l', join(folder, 'log'), '-o', options);
  const crash = () => run('pg_ctl', 'stop', '-m', 'immediate');
  run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    close() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
