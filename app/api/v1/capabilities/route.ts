import { listCapabilities } from '@/lib/capabilities/approved-facts';
import { pageQuery } from '@/lib/core/paging';
import { apiRoute } from '@/lib/web/api-route';
import { listOf, modelShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'anyone',
    summary: 'AI models, with their present, approved values',
    query: pageQuery,
    gives: listOf(modelShape),
  },
  ({ runtime, query }) => listCapabilities(runtime.db, query),
);
