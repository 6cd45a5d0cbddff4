import { pageOfList, pageQuery } from '@/lib/core/paging';
import { subscriptionRequest } from '@/lib/delivery/subscription-schema';
import { listSubscriptions, subscribe } from '@/lib/delivery/subscriptions';
import { apiRoute } from '@/lib/web/api-route';
import { listOf, subscriptionShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: "The caller's own alerts and digests, with their last deliveries",
    query: pageQuery,
    gives: listOf(subscriptionShape),
  },
  async ({ runtime, caller, query }) => pageOfList(await listSubscriptions(runtime.db, caller.person.id), query),
);

export const POST = apiRoute(
  {
    access: 'reader',
    summary: "Subscribe. A webhook's `secret` is given this once",
    body: subscriptionRequest,
    gives: subscriptionShape,
    status: 201,
  },
  ({ runtime, caller, body }) => subscribe(runtime, caller.person, body),
);
