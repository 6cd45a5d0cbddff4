import { idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { approvedScores, scoreColumn } from './scores';
import { costPoints, orderOf, tablePage, type TableQuery } from './table';
import { costsByModel, givesWorkload, workloadOf } from './workload';

const MOST_MAKERS = 500;

/** Null while the table is empty. */
const makersInTable = untilNextEvent(async (db: Db) => {
  const makers = await select<{ name: string }>(
    db,
    sql`SELECT min(name) AS name FROM proposals, LATERAL (SELECT value #>> '{}' AS name) named
      WHERE present AND field = 'developer' GROUP BY lower(name) ORDER BY lower(name) LIMIT ${MOST_MAKERS}`,
  );
  const isEmpty =
    makers.length === 0 && !(await db.proposal.findFirst({ where: { present: true }, select: { id: true } }));
  return isEmpty ? null : makers.map(({ name }) => name);
});

/** A cost is shown to a reader who gave a workload, or who is weighing scores. */
export const showsCost = (query: TableQuery): boolean =>
  givesWorkload(query) || Boolean(query.benchmark) || query.sort === 'cost';

/** All that the table's page shows, which is the same for every member. */
export const tableView = untilNextEvent(
  async (db: Db, query: TableQuery, window: { limit: number; offset: number }) => {
    const makers = await makersInTable(db);
    if (!makers) return null;
    const models = await tablePage(db, query, window);
    const workload = workloadOf(query);
    return {
      makers,
      benchmarks: (await approvedScores(db)).choices,
      models,
      sorted: orderOf(query),
      workload,
      scores: query.benchmark ? await scoreColumn(db, query.benchmark) : undefined,
      costs: showsCost(query) ? await costsByModel(db, idsOf(models), workload) : undefined,
      points: await costPoints(db, query),
    };
  },
);
