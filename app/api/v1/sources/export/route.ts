import { listSources } from '@/lib/sources/list-sources';
import { writeOpml } from '@/lib/sources/parse/opml';
import { apiRoute } from '@/lib/web/api-route';
import { download } from '@/lib/web/download';

export const GET = apiRoute(
  { access: 'reader', summary: 'The feeds, as OPML', gives: 'text/x-opml' },
  async ({ runtime, caller }) => {
    const { items } = await listSources(runtime.db, { limit: 1_000_000 }, caller.person.role === 'admin');
    return download(
      writeOpml(items.filter(({ format }) => format === 'feed').reverse()),
      'broadsheet.opml',
      'text/x-opml; charset=utf-8',
    );
  },
);
