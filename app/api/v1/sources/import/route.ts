import { followOpml, MAX_OPML_BYTES } from '@/lib/upkeep/intake';
import { apiRoute } from '@/lib/web/api-route';
import { importShape } from '@/lib/web/api-shapes';
import { readBytes } from '@/lib/web/read-body';

export const POST = apiRoute(
  { access: 'admin', summary: 'Follow the feeds of an OPML file', upload: ['text/x-opml'], gives: importShape },
  async ({ runtime, request }) => followOpml(runtime, await readBytes(request, MAX_OPML_BYTES)),
);
