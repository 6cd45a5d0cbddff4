import { z } from 'zod';
import { listArticles } from '@/lib/articles/article-summary';
import { pageQuery } from '@/lib/core/paging';
import { resolveEntityId } from '@/lib/entities/entities';
import { MAX_IMPORT_BYTES } from '@/lib/sources/parse/read-import';
import { importFile } from '@/lib/upkeep/intake';
import { apiRoute } from '@/lib/web/api-route';
import { articleShape, importShape, listOf } from '@/lib/web/api-shapes';
import { bodyChunks } from '@/lib/web/read-body';

const articlesQuery = pageQuery.extend({
  source: z.string().max(40).optional().describe("A source's id."),
  entity: z.string().max(40).optional().describe('The id of a model or organisation that they name.'),
});

export const GET = apiRoute(
  { access: 'anyone', summary: 'List articles, last stored first', query: articlesQuery, gives: listOf(articleShape) },
  async ({ runtime: { db }, query }) =>
    listArticles(db, { ...query, entity: query.entity && (await resolveEntityId(db, query.entity)) }),
);

export const POST = apiRoute(
  {
    access: 'admin',
    summary:
      'Import articles: {url, title, text or html, publisher?, publishedAt?, author?, visibility?}; or one PDF or message; or an export of Pocket, Instapaper or wallabag',
    upload: [
      'application/x-ndjson',
      'application/json',
      'application/pdf',
      'message/rfc822',
      'text/csv',
      'text/html',
      'application/zip',
    ],
    gives: importShape,
  },
  ({ runtime, request }) => importFile(runtime, bodyChunks(request, MAX_IMPORT_BYTES)),
);
