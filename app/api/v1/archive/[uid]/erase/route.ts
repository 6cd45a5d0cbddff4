import { z } from 'zod';
import { eraseOriginal, erasureRequest } from '@/lib/upkeep/erase';
import { apiRoute } from '@/lib/web/api-route';

export const POST = apiRoute(
  {
    access: 'admin',
    summary: 'Erase an original, and all that was derived from it',
    body: erasureRequest,
    gives: z.object({ erased: z.literal(true) }),
  },
  async ({ runtime, params, body, caller }) => {
    await eraseOriginal(runtime, params.uid.toLowerCase(), { ...body, userId: caller.person.id });
    return { erased: true };
  },
);
