import { z } from 'zod';
import { tableOfAnswer } from '@/lib/ask/saved-answers';
import { siteUrl } from '@/lib/core/settings';
import { apiRoute } from '@/lib/web/api-route';
import { csvDownload } from '@/lib/web/download';
import { tableAsRows } from '@/lib/writing/render';

export const GET = apiRoute(
  {
    access: 'anyone',
    summary: "A saved answer's table, as CSV",
    query: z.object({ n: z.coerce.number().int().min(1).default(1).describe('Which of its tables, from 1.') }),
    gives: 'text/csv',
  },
  async ({ runtime: { db, settings }, params, query }) => {
    const [columns = [], ...rows] = tableAsRows(await tableOfAnswer(db, params.id, query.n), siteUrl(settings));
    return csvDownload(rows, columns, 'answer.csv');
  },
);
