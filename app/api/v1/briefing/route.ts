import { briefingForApi, briefingPeriod, briefingQuery, loadBriefing } from '@/lib/reading/briefing';
import { apiRoute } from '@/lib/web/api-route';
import { briefingShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  {
    access: 'reader',
    summary: "A period's top stories, by default the last seven days, less the caller's mutes",
    query: briefingQuery,
    gives: briefingShape,
  },
  async ({ runtime: { db }, caller: { person }, query }) =>
    briefingForApi(db, await loadBriefing(db, person.id, await briefingPeriod(db, person.id, query))),
);
