import { headlinesQuery } from '@/lib/headlines/stories';
import { pageOfHeadlines } from '@/lib/reading/headlines';
import { apiRoute } from '@/lib/web/api-route';
import { headlineShape, listOf } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'anyone',
    summary: 'The stories of the 72 hours before a time, best first',
    query: headlinesQuery,
    gives: listOf(headlineShape),
  },
  ({ runtime, query }) => pageOfHeadlines(runtime.db, query),
);
