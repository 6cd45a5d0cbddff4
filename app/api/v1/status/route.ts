import { getStatus } from '@/lib/upkeep/status';
import { apiRoute } from '@/lib/web/api-route';
import { statusShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'admin', summary: 'Counts, and work still to do', gives: statusShape },
  ({ runtime }) => getStatus(runtime),
);
