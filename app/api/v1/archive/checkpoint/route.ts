import { getCheckpoint } from '@/lib/archive/log/proofs';
import { apiRoute } from '@/lib/web/api-route';
import { checkpointShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'reader', summary: "The newest checkpoint of the archive's log, and its key", gives: checkpointShape },
  ({ runtime }) => getCheckpoint(runtime.db),
);
