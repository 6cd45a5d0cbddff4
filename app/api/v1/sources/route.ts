import { pageQuery } from '@/lib/core/paging';
import { describeSource, listSources } from '@/lib/sources/list-sources';
import { newSource } from '@/lib/sources/source-schema';
import { followSources } from '@/lib/upkeep/intake';
import { apiRoute } from '@/lib/web/api-route';
import { listOf, sourceShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'reader', summary: 'List the sources that are crawled', query: pageQuery, gives: listOf(sourceShape) },
  ({ runtime, query, caller }) => listSources(runtime.db, query, caller.person.role === 'admin'),
);

export const POST = apiRoute(
  {
    access: 'admin',
    summary: 'Follow a source; an address already followed takes the settings that are given, with 200',
    body: newSource,
    gives: sourceShape,
    status: 201,
  },
  async ({ runtime, body }) => {
    const { sources, created } = await followSources(runtime, [body]);
    return Response.json(await describeSource(runtime.db, sources[0]?.id ?? ''), { status: created ? 201 : 200 });
  },
);
