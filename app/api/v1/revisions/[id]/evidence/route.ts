import { evidenceOfEdit, evidenceQuery } from '@/lib/archive/evidence/write-evidence';
import { apiRoute } from '@/lib/web/api-route';
import { zipDownload } from '@/lib/web/download';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: 'The originals before and after an edit, with their addresses and proofs',
    query: evidenceQuery,
    gives: 'application/zip',
  },
  async ({ runtime, params, query, caller }) => {
    const options = { ...query, forAdmin: caller.person.role === 'admin' };
    return zipDownload(await evidenceOfEdit(runtime.db, params.id, options), `evidence-${params.id}.zip`);
  },
);
