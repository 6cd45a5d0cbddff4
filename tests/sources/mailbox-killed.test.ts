import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listUnreadMessages } from '@/lib/archive/unread-messages';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { addSource } from '@/lib/sources/manage-sources';
import { MESSAGES_AT_A_TIME } from '@/lib/sources/read-mailbox';
import { newStore } from '../support/desk';
import { message } from '../support/documents';
import { hasDovecot, startDovecot } from '../support/dovecot';
import { startServer } from '../support/server';

const LETTERS = MESSAGES_AT_A_TIME + 5;

/** Each write of a reading, in the order that it comes. */
const STEPS = [
  ['INSERT ON sightings', "NEW.title = 'No text'"],
  ['INSERT ON raw_archive', "NEW.title = 'Issue 2'"],
  ['INSERT ON sightings', "NEW.title = 'Issue 2'"],
  ['INSERT ON articles', "NEW.title = 'Issue 2'"],
  ['UPDATE ON sources', 'NEW.etag <> OLD.etag'],
  ['INSERT ON raw_archive', `NEW.title = 'Issue ${LETTERS}'`],
];

/** The first time that a step is reached, this leaves a file in the store's folder, and hangs. */
const HANG_ONCE = `CREATE FUNCTION hang_once() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF (pg_stat_file(TG_NAME, true)).size IS NOT NULL THEN RETURN NEW; END IF;
    EXECUTE format('COPY (SELECT 1) TO %L', current_setting('data_directory') || '/' || TG_NAME);
    LOOP END LOOP;
  END $$`;

it.runIf(hasDovecot || process.env.REQUIRE_ALL_TESTS)(
  'reads each message once, though the server is killed at every step',
  { timeout: 240_000 },
  async () => {
    const dovecot = await startDovecot('secret');
    const { env, remove } = await newStore({ postgres: false });
    onTestFinished(() => Promise.all([dovecot.close(), remove()]));
    async function withStore(work) {
      const runtime = await createRuntime(loadSettings(env, ''), 'server', pino({ level: 'silent' }));
      return work(runtime).finally(runtime.close);
    }
    async function killWhen(condition) {
      const server = await startServer({ ...env, NODE_EXTRA_CA_CERTS: dovecot.certificate });
      try {
        await condition(server);
      } finally {
        server.child.kill('SIGKILL');
        await once(server.child, 'exit');
        await server.close();
      }
    }

    dovecot.deliver(message('No text', ''));
    for (let number = 1; number <= LETTERS; number += 1)
      dovecot.deliver(message(`Issue ${number}`, `<p>Letter number ${number}.</p>`));
    const { id } = await withStore(async (runtime) => {
      const { source } = await addSource(runtime, { url: `imaps://me:secret@127.0.0.1:${dovecot.port}` });
      // It was read before, under other numbers, so all that it holds is a backlog.
      await runtime.db.source.update({ where: { id: source.id }, data: { etag: '1:0' } });
      await runtime.database.pool.query(HANG_ONCE);
      for (const [step, [write, condition]] of STEPS.entries())
        await runtime.database.pool.query(
          `CREATE TRIGGER step_${step} AFTER ${write} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION hang_once()`,
        );
      return source;
    });

    const patience = { timeout: 60_000 };
    for (const step of STEPS.keys())
      await killWhen(() =>
        vi.waitUntil(() => existsSync(join(env.BROADSHEET_DATA_DIR, 'postgres', `step_${step}`)), patience),
      );
    await killWhen((server) =>
      vi.waitUntil(async () => (await server.api('GET', '/articles?limit=200')).items.length >= LETTERS, patience),
    );

    await withStore(async ({ db }) => {
      const articles = await db.article.findMany({ where: { sourceId: id }, include: { revisions: true } });
      expect(new Set(articles.map(({ title }) => title)).size).toBe(LETTERS);
      expect(articles.flatMap(({ revisions }) => revisions)).toHaveLength(LETTERS);
      expect(await listUnreadMessages(db, id, { limit: 10 })).toMatchObject([{ subject: 'No text' }]);
      expect((await verifyArchive(db)).faults).toEqual([]);
    });
  },
);
