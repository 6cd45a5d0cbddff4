import { z } from 'zod';
import { listCapabilities } from '@/lib/capabilities/approved-facts';
import { CSV_COLUMNS, rowsOf } from '@/lib/capabilities/table';
import { apiRoute } from '@/lib/web/api-route';
import { csvDownload, download } from '@/lib/web/download';

const exportQuery = z.object({ format: z.enum(['csv', 'json']).default('csv') });

export const GET = apiRoute(
  { access: 'anyone', summary: 'The whole table of models, as a file', query: exportQuery, gives: 'text/csv' },
  async ({ runtime, query }) => {
    const { items } = await listCapabilities(runtime.db, { limit: Infinity });
    return query.format === 'csv'
      ? csvDownload(rowsOf(items), CSV_COLUMNS, 'models.csv')
      : download(JSON.stringify(items, null, 2), 'models.json', 'application/json');
  },
);
