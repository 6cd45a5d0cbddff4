import { z } from 'zod';
import { type Erasable, ERASERS, erasureRequest } from '@/lib/upkeep/erase';
import { apiRoute, type RouteHandler } from './api-route';

export function eraseRoute(what: Erasable, summary: string): RouteHandler {
  return apiRoute(
    { access: 'admin', summary, body: erasureRequest, gives: z.object({ erased: z.literal(true) }) },
    async ({ runtime, params, body, caller }) => {
      const named = what === 'original' ? params.uid.toLowerCase() : params.id;
      await ERASERS[what](runtime, named, { ...body, userId: caller.person.id });
      return { erased: true };
    },
  );
}
