import { pageQuery } from '@/lib/core/paging';
import { auditFilter, listCalls } from '@/lib/guard/audit-log';
import { apiRoute } from '@/lib/web/api-route';
import { auditShape, listOf } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reviewer',
    summary: 'Requests to models, newest first',
    query: pageQuery.extend(auditFilter.shape),
    gives: listOf(auditShape),
  },
  ({ runtime, query }) => listCalls(runtime.db, query),
);
