import { proveOriginal } from '@/lib/archive/log/proofs';
import { apiRoute } from '@/lib/web/api-route';
import { proofShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'reader', summary: "An original's leaf in the log, with its RFC 9162 inclusion path", gives: proofShape },
  ({ runtime, params }) => proveOriginal(runtime.db, params.uid),
);
