import { authorsBriefing, briefingForApi } from '@/lib/briefings/authors-briefing';
import { briefingPeriod, briefingQuery } from '@/lib/briefings/make-briefing';
import { apiRoute } from '@/lib/web/api-route';
import { briefingShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: "A period's top stories, by default the last seven days, less the caller's mutes",
    query: briefingQuery,
    gives: briefingShape,
  },
  async ({ runtime, caller: { person }, query }) =>
    briefingForApi(
      runtime,
      await authorsBriefing(runtime, person.id, await briefingPeriod(runtime.db, person.id, query)),
    ),
);
