import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { connectionOf } from '@/lib/db/hosted-postgres';
import { newStore, openDesk, POSTGRES } from '../support/desk';

it("adds an address's options to ours, and reads sslmode as libpq does", () => {
  const { connectionParameters } = new pg.Client(
    connectionOf('postgres://u:p@db.example/x?sslmode=require&options=endpoint%3Done'),
  );
  expect(connectionParameters).toMatchObject({
    options: expect.stringMatching(/^endpoint=one -c TimeZone=UTC/),
    ssl: { rejectUnauthorized: false },
  });
  expect(
    new pg.Client(connectionOf('postgres://db.example/x?sslmode=verify-full')).connectionParameters.ssl
      .rejectUnauthorized,
  ).not.toBe(false);
});

it.runIf(POSTGRES)('finds pgvector off the search path, and shuts its tables to a data API', async () => {
  const store = await newStore();
  const client = new pg.Client(store.env.DATABASE_URL);
  await client.connect();
  await client.query('CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions; CREATE ROLE anon');
  const desk = await openDesk({ DATABASE_URL: store.env.DATABASE_URL }, { workers: false });
  onTestFinished(async () => {
    await client.query('DROP ROLE anon');
    await Promise.all([client.end(), desk.close()]);
    await store.remove();
  });
  expect(
    (
      await desk.database.pool.query(
        `SELECT '[1]'::vector AS one, relrowsecurity, has_schema_privilege('anon', 'broadsheet_visitors', 'USAGE') AS views
          FROM pg_class WHERE oid = 'public.users'::regclass`,
      )
    ).rows,
  ).toEqual([{ one: '[1]', relrowsecurity: true, views: false }]);
});
