// RFC 8058: a POST ends it at once. A GET only asks, since mail scanners open every link.
import { unsubscribeByLink } from '@/lib/delivery/unsubscribe';
import { apiRoute } from '@/lib/web/api-route';

export const POST = apiRoute(
  { access: 'everyone', carriesSecret: true, summary: 'Unsubscribe in one click' },
  async ({ runtime, params }) => {
    await unsubscribeByLink(runtime, params.secret);
    return {};
  },
);

export const GET = apiRoute(
  { access: 'everyone', summary: 'The page that unsubscribes' },
  async ({ params }) =>
    new Response(null, { status: 303, headers: { location: `/unsubscribe/${encodeURIComponent(params.secret)}` } }),
);
