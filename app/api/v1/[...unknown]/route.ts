import { BroadsheetError } from '@/lib/core/errors';
import { apiRoute } from '@/lib/web/api-route';

const handler = apiRoute({ access: 'everyone', summary: 'Any other path' }, async () => {
  throw new BroadsheetError('not_found', 'The API has no such route. /api/v1/openapi.json lists them all.');
});

export { handler as DELETE, handler as GET, handler as PATCH, handler as POST, handler as PUT };
