// Pages, search and answers on a Postgres server.
import { startPostgres } from '@/scripts/postgres';
import { measureAtSize } from './support/at-size';

for (const size of [10_000, 100_000]) {
  const postgres = await startPostgres('-c shared_buffers=1GB ');
  await measureAtSize(size, { postgresUrl: postgres.url, underLoad: size === 100_000 }).finally(postgres.close);
}
