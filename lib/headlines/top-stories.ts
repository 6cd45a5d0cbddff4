import { DAY } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { reportsOfPeriod, reportsOfStories } from './load-reports';
import { rankStories } from './rank';
import { newsFirst } from './shelves';
import { describeStories, type Story } from './stories';

const USUAL_PERIOD = 7 * DAY;
/** A longer period is ranked by its last days. */
const LONGEST_PERIOD = 45 * DAY;

/** The most covered stories of a period, by default the last week. Age counts for nothing within it. */
export async function topStoriesOf(
  db: Db,
  {
    from,
    to = new Date(),
    sourceIds = [],
    storyId,
    articleIds,
  }: { from?: Date; to?: Date; sourceIds?: string[]; storyId?: string; articleIds?: string[] },
  count: number,
): Promise<Story[]> {
  const start = new Date(Math.max(from?.getTime() ?? to.getTime() - USUAL_PERIOD, to.getTime() - LONGEST_PERIOD));
  const reports = await (storyId ? reportsOfStories(db, [storyId]) : reportsOfPeriod(db, start, to));
  const named = articleIds && new Set(articleIds);
  const inScope = reports
    .filter(({ sourceId }) => sourceIds.length === 0 || sourceIds.includes(sourceId))
    .filter(({ id }) => !named || named.has(id));
  return describeStories(db, newsFirst(rankStories(inScope, null)).slice(0, count));
}
