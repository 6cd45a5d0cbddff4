import { getCheckpoint } from '@/lib/archive/log/proofs';
import { isoDay } from '@/lib/core/time';
import { apiRoute } from '@/lib/web/api-route';
import { download } from '@/lib/web/download';

export const GET = apiRoute(
  { access: 'reader', summary: 'The newest checkpoint, as a file to keep elsewhere', gives: 'text/plain' },
  async ({ runtime }) => {
    const { note } = await getCheckpoint(runtime.db);
    return download(note, `broadsheet-checkpoint-${isoDay(new Date())}.txt`, 'text/plain; charset=utf-8');
  },
);
