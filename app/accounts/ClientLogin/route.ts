import { clientLogin } from '@/lib/phone-apps/sign-in';
import { apiRoute } from '@/lib/web/api-route';
import { readForm } from '@/lib/web/read-body';

export const POST = apiRoute(
  {
    access: 'everyone',
    carriesSecret: true,
    summary: "A feed reader's sign-in, with a person's address and API token",
  },
  async ({ runtime, request }) => clientLogin(runtime.db, await readForm(request)),
);
