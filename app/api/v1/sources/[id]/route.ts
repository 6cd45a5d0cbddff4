import { describeSource } from '@/lib/sources/list-sources';
import { removeSource, updateSource } from '@/lib/sources/manage-sources';
import { sourceChanges } from '@/lib/sources/source-schema';
import { apiRoute } from '@/lib/web/api-route';
import { sourceShape } from '@/lib/web/api-shapes';

export const PATCH = apiRoute(
  { access: 'admin', summary: 'Change a source', body: sourceChanges, gives: sourceShape },
  async ({ runtime, params, body }) => describeSource(runtime.db, (await updateSource(runtime, params.id, body)).id),
);

export const DELETE = apiRoute(
  { access: 'admin', summary: 'Stop following a source, keeping its articles', status: 204 },
  async ({ runtime, params }) => {
    await removeSource(runtime.db, params.id);
    return new Response(null, { status: 204 });
  },
);
