import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeHTML } from 'entities';
import { describe, expect, it } from 'vitest';
import { FEED_KEY, IMPORTS, PRIVATE_ENTRIES } from '../../scripts/record-release/invented.js';
import { readMigrations } from '../../scripts/record-release/migrations.js';
import { ROOT } from '../../scripts/steps.js';
import { POSTGRES } from '../support/desk';
import { useRelease } from './open-release';
import { RELEASES } from './releases';

const OPENINGS = RELEASES.flatMap((release) =>
  ['database', 'backup'].flatMap((from) =>
    (POSTGRES ? [false, true] : [false]).map((postgres) => [
      `the ${from} of release ${release.name}, on ${postgres ? 'a Postgres server' : 'the embedded store'}`,
      release,
      { from, postgres },
    ]),
  ),
);

/** The tables whose first column is an id that lasts. */
const LASTING = ['sources', 'articles', 'revisions', 'sightings', 'stories', 'proposals', 'answers', 'users'];

function idsIn(release, table) {
  const dump = gunzipSync(readFileSync(release.file('database.sql.gz'))).toString();
  return [...dump.matchAll(new RegExp(`^INSERT INTO public\\.${table} VALUES \\('([^']+)'`, 'gm'))].map(([, id]) => id);
}

describe.each(OPENINGS)('%s', (_, release, how) => {
  const desk = useRelease(release, how);
  const { accounts, embeddedPostgres, pages, rows, erased } = release.stored;
  const statusOf = async (as, path) => (await desk.client.request(as, `GET /api/v1${path}`)).status;

  it('has every migration applied', async () => {
    const applied = await desk.sql('SELECT migration_name AS name, checksum FROM _prisma_migrations');
    expect(Object.fromEntries(applied.map(({ name, checksum }) => [name, checksum]))).toEqual(readMigrations(ROOT));
  });

  // The dump would load into any major, but a user's folder opens only in the one that made it.
  it.skipIf(how.postgres)('is embedded in the same major version of Postgres', () => {
    expect(readFileSync(join(desk.folder, 'postgres/PG_VERSION'), 'utf8').trim()).toBe(embeddedPostgres);
  });

  it.each(Object.keys(accounts))('treats the password and token of the %s account as before', async (name) => {
    const isLetIn = name !== 'disabled';
    expect(Boolean(await desk.client.signIn(accounts[name]))).toBe(isLetIn);
    expect(await statusOf(name, '/sources')).toBe(isLetIn ? 200 : 401);
  });

  it.each(pages)('shows $what', async ({ as, path, leadsTo, shows, hides = [] }) => {
    const reply = await desk.client.browse(as, path);
    const page = decodeHTML((await reply.text()).replace(/<script.*?<\/script>|<!--.*?-->/gs, ''));
    expect(reply.status).toBe(200);
    if (leadsTo) expect(new URL(reply.url).pathname).toBe(leadsTo);
    expect(shows.filter((words) => !page.includes(words))).toEqual([]);
    expect(hides.filter((words) => page.includes(words))).toEqual([]);
  });

  it('has its imports closed to visitors', () => {
    expect(new Set(desk.visibilityOfImports)).toEqual(new Set(['members']));
  });

  it.runIf(release.name === 'f9f6020')(
    'closes the feed with a key, lists it, and takes the key from its links',
    async () => {
      const read = async (as, path) => (await desk.client.browse(as, path)).text();
      const { title } = PRIVATE_ENTRIES.keyed;
      expect(await read('visitor', '/api/v1/articles')).not.toContain(title);
      const articles = JSON.stringify(await desk.client.api('GET', '/articles'));
      expect(articles).toContain(title);
      expect(articles).not.toContain(FEED_KEY);
      expect(await read('admin', '/sources')).toMatch(
        /Closed at the upgrade.*?<li><a[^>]*>The Subscriber<\/a><\/li><\/ul>/s,
      );
      expect(await read('reader', '/sources')).not.toContain('Closed at the upgrade');
    },
  );

  it('keeps its decisions and tombstones', async () => {
    for (const [query, old] of Object.entries(rows))
      expect(await desk.sql(query), query).toEqual(expect.arrayContaining(old));
  });

  it("gives a visitor's answer an expiry", async () => {
    const id = pages.find(({ what }) => what === 'the answer given to a visitor').path.replace('/ask/', '');
    expect(await desk.sql(`SELECT id FROM answers WHERE id = '${id}' AND expires_at > now()`)).toEqual([{ id }]);
  });

  it.each(LASTING)('keeps all its %s', async (table) => {
    const recorded = idsIn(release, table);
    expect(recorded).not.toEqual([]);
    const present = await desk.sql(`SELECT id FROM ${table}`);
    expect(present.map(({ id }) => id)).toEqual(expect.arrayContaining(recorded));
  });

  it('does the jobs that were waiting in it', async () => {
    const { items } = await desk.client.api('GET', '/search?q=kiln');
    expect(items.map(({ title }) => title)).toEqual([IMPORTS.waiting.title]);
    const watched = `SELECT a.tier FROM articles a JOIN sources s ON s.id = a.source_id WHERE s.format = 'page'`;
    expect(await desk.sql(watched)).toEqual([{ tier: 'peer-trusted' }]);
  });

  it('keeps erased things erased, even when they are imported again', async () => {
    expect(await desk.client.api('POST', '/articles', [erased.imported])).toMatchObject({ created: 0 });
    await desk.client.settle();
    for (const id of erased.articles) expect([404, 410]).toContain(await statusOf('admin', `/articles/${id}`));
    for (const uid of erased.originals) expect(await statusOf('admin', `/archive/${uid}/content`)).toBe(410);
    expect((await desk.client.api('GET', '/sources')).items.map(({ id }) => id)).not.toContain(erased.source);
    expect((await desk.client.api('GET', `/search?q=${erased.word}`)).items).toEqual([]);

    const file = join(desk.folder, 'again.gz');
    await desk.run(['backup', file]);
    const everything = gunzipSync(readFileSync(file)).toString();
    const spellings = [erased.word, Buffer.from(erased.word).toString('hex')];
    expect(spellings.filter((word) => everything.includes(word))).toEqual([]);
  });

  it('has an intact archive', async () => {
    expect(JSON.parse(await desk.run(['archive', 'verify', '--json']))).toMatchObject({
      faults: [],
      unlinked: 0,
      erased: erased.originals.length,
    });
  });
});
