import { entitiesQuery, listEntities } from '@/lib/entities/entities';
import { apiRoute } from '@/lib/web/api-route';
import { entityShape, listOf } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'anyone',
    summary: 'Find models, organisations and other names, best match first',
    query: entitiesQuery,
    gives: listOf(entityShape),
  },
  ({ runtime, query }) => listEntities(runtime.db, query),
);
