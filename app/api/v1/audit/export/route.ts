import { AUDIT_COLUMNS, auditFilter, findCalls, MAX_EXPORTED_CALLS } from '@/lib/guard/audit-log';
import { apiRoute } from '@/lib/web/api-route';
import { csvDownload } from '@/lib/web/download';

export const GET = apiRoute(
  {
    access: 'reviewer',
    summary: 'The newest 100,000 requests to models that match, as CSV',
    query: auditFilter,
    gives: 'text/csv',
  },
  async ({ runtime, query }) =>
    csvDownload(await findCalls(runtime.db, query, { limit: MAX_EXPORTED_CALLS }), AUDIT_COLUMNS, 'model-calls.csv'),
);
