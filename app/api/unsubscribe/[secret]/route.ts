// RFC 8058: a POST ends it at once. A GET only asks, since mail scanners open every link.
import { unsubscribe } from '@/lib/delivery/subscriptions';
import { apiRoute } from '@/lib/web/api-route';

export const POST = apiRoute(
  { access: 'everyone', summary: 'Unsubscribe in one click' },
  async ({ runtime, params }) => {
    await unsubscribe(runtime.db, { leaveKey: params.secret });
    return {};
  },
);

export const GET = apiRoute(
  { access: 'everyone', summary: 'The page that unsubscribes' },
  async ({ params }) =>
    new Response(null, { status: 303, headers: { location: `/unsubscribe/${encodeURIComponent(params.secret)}` } }),
);
