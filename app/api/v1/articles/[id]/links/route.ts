import { z } from 'zod';
import { quarantinedLinks } from '@/lib/articles/quarantined-links';
import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: "The addresses in an article's original, quarantined ones included",
    query: z.object({ revision: z.string().optional() }),
  },
  async ({ runtime, params, query }) => ({
    items: await quarantinedLinks(runtime, params.id, query.revision),
    next: null,
  }),
);
