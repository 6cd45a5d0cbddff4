import { ownSubscription, unsubscribe } from '@/lib/delivery/subscriptions';
import { apiRoute } from '@/lib/web/api-route';

export const DELETE = apiRoute(
  { access: 'reader', summary: "End one of the caller's subscriptions" },
  async ({ runtime: { db }, caller: { person }, params }) => {
    const { id } = await ownSubscription(db, person.id, params.id);
    await unsubscribe(db, { id, userId: person.id });
    return { id };
  },
);
