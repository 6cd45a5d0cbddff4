import { limitRate } from '@/lib/auth/rate-limit';
import { mapPage } from '@/lib/core/paging';
import { hitOf, searchPassages, searchQuery } from '@/lib/search/search-passages';
import { apiRoute } from '@/lib/web/api-route';
import { hitShape, listOf } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'anyone', summary: 'Find passages, best first', query: searchQuery, gives: listOf(hitShape) },
  async ({ runtime, query, caller }) => {
    await limitRate(runtime, 'search', caller);
    return mapPage(await searchPassages(runtime, query), hitOf);
  },
);
