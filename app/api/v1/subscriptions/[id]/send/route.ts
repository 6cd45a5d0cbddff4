import { sendNow } from '@/lib/delivery/subscriptions';
import { apiRoute } from '@/lib/web/api-route';

export const POST = apiRoute(
  { access: 'reader', summary: 'Send a digest, or a test alert, now. It also ends a pause' },
  ({ runtime, caller, params }) => sendNow(runtime, caller.person, params.id),
);
