import { evidenceOfOriginal, evidenceQuery } from '@/lib/archive/evidence/write-evidence';
import { apiRoute } from '@/lib/web/api-route';
import { zipDownload } from '@/lib/web/download';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: 'An original with its address and proof, under the newest checkpoint or that of `size`',
    query: evidenceQuery,
    gives: 'application/zip',
  },
  async ({ runtime, params, query, caller }) => {
    const options = { ...query, forAdmin: caller.person.role === 'admin' };
    return zipDownload(await evidenceOfOriginal(runtime.db, params.uid, options), `evidence-${params.uid}.zip`);
  },
);
