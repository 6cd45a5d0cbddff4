import { denylistSchema, loadDenylist, replaceDenylist } from '@/lib/sources/trust-policy';
import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  { access: 'admin', summary: 'The denied names', gives: denylistSchema },
  async ({ runtime }) => ({ names: await loadDenylist(runtime.db) }),
);

export const PUT = apiRoute(
  {
    access: 'admin',
    summary: 'Replace the denied names; stored articles follow',
    body: denylistSchema,
    gives: denylistSchema,
  },
  async ({ runtime, body }) => ({ names: await replaceDenylist(runtime, body.names) }),
);
