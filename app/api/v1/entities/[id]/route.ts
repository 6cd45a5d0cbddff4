import { getEntity } from '@/lib/entities/entities';
import { apiRoute } from '@/lib/web/api-route';
import { entityShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'anyone', summary: 'A model, an organisation or another name', gives: entityShape },
  ({ runtime, params }) => getEntity(runtime.db, params.id),
);
