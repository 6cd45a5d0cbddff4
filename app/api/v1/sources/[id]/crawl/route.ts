import { crawlSource } from '@/lib/ingest/crawl-source';
import { apiRoute } from '@/lib/web/api-route';
import { countsShape } from '@/lib/web/api-shapes';

export const POST = apiRoute(
  { access: 'admin', summary: 'Read a source now', gives: countsShape },
  ({ runtime, params }) => crawlSource(runtime, params.id),
);
