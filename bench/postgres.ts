// Pages, search and answers on a Postgres server.
import { startPostgres } from '@/scripts/postgres';
import { measureAtSize } from './support/at-size';

const largest = Number(process.env.BENCH_ARTICLES ?? 100_000);
let tenth = {};
for (const size of [largest / 10, largest]) {
  const postgres = await startPostgres('-c shared_buffers=1GB ');
  tenth = await measureAtSize(size, { postgresUrl: postgres.url, underLoad: size === largest }, tenth).finally(
    postgres.close,
  );
}
