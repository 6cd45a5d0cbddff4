import { z } from 'zod';
import { proveConsistency, treeSize } from '@/lib/archive/log/proofs';
import { apiRoute } from '@/lib/web/api-route';
import { consistencyShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: "The RFC 9162 proof that the archive's log only grew between two sizes",
    query: z.object({ from: treeSize, to: treeSize }),
    gives: consistencyShape,
  },
  ({ runtime, query }) => proveConsistency(runtime.db, query.from, query.to),
);
