import { requireDatabase } from '@/lib/upkeep/status';
import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  { access: 'everyone', summary: 'Whether the site and its database answer' },
  async ({ runtime }) => {
    // A visitor's own connections would make it wait with the other visitors.
    await requireDatabase(runtime.database.prisma);
    return { status: 'ok' };
  },
);
