import { once } from 'node:events';
import { existsSync, renameSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { startCommand } from '../support/command';
import { newStore, POSTGRES } from '../support/desk';
import { startServer } from '../support/server';
import { lone } from '../support/stories';

async function serving(settings) {
  const server = await startServer(settings);
  onTestFinished(server.close);
  await server.import([lone('lab', 'survivor')]);
  return server;
}

const statuses = (server) =>
  Promise.all(
    ['/', '/api/health', '/api/v1/articles', '/feeds/top.xml'].map(
      async (path) => (await fetch(server.url + path)).status,
    ),
  );

async function expectRecovery(server) {
  await vi.waitFor(async () => expect(await statuses(server)).toEqual([200, 200, 200, 200]), 30_000);
  expect(await server.import([lone('lab', 'afterwards')])).toMatchObject({ created: 1 });
  expect((await server.api('GET', '/articles')).items).toHaveLength(2);
}

it('answers 503 when embedded Postgres dies, and opens the store again', async () => {
  const server = await serving();
  const joined = await createRuntime(loadSettings({ ...server.env, PORT: '' }, ''), 'command');
  const control = join(server.env.BROADSHEET_DATA_DIR, 'postgres/global/pg_control');
  // Postgres panics when it cannot write this file, as it does on a full disk.
  renameSync(control, `${control}.away`);
  await expect(joined.database.pool.query('CHECKPOINT')).rejects.toThrow();
  await joined.close();
  await vi.waitFor(async () => expect(await statuses(server)).toEqual([503, 503, 503, 503]), 10_000);
  renameSync(`${control}.away`, control);
  await expectRecovery(server);
});

it('says in one line that a backup stopped because its server died', async () => {
  const server = await serving();
  const backup = startCommand(server.env, ['backup', 'copy.gz']);
  const ended = once(backup, 'close');
  let said = '';
  backup.stderr.on('data', (text) => (said += text).includes('Copying') && server.child.kill('SIGKILL'));
  expect((await ended)[0]).toBe(1);
  expect(said.replace(/^Copying .*\n/gm, '')).toMatch(/^The server or its database stopped[^\n]*\n$/);
  expect(existsSync(join(server.env.BROADSHEET_DATA_DIR, 'copy.gz'))).toBe(false);
});

it.runIf(POSTGRES)('answers 503 while a Postgres server is away', async () => {
  const store = await newStore();
  onTestFinished(store.remove);
  const [address, sockets] = [new URL(store.env.DATABASE_URL), []];
  const { port } = address;
  const relay = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    sockets.push(
      near.on('error', () => {}),
      far.on('error', () => {}),
    );
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void relay.close());
  await once(relay, 'listening');
  address.port = relay.address().port;
  const server = await serving({ DATABASE_URL: address.href });

  relay.close();
  for (const socket of sockets) socket.destroy();
  await vi.waitFor(async () => expect(await statuses(server)).toEqual([503, 503, 503, 503]), 10_000);
  relay.listen(address.port, '127.0.0.1');
  await expectRecovery(server);
});
