import { requireDatabase } from '@/lib/upkeep/status';
import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  { access: 'everyone', summary: 'Whether the site and its database answer' },
  async ({ runtime }) => {
    await requireDatabase(runtime.db);
    return { status: 'ok' };
  },
);
