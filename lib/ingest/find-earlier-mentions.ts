import { chunk } from 'es-toolkit';
import type { Context } from '@/lib/context/context';
import { MINUTE } from '@/lib/core/time';
import { select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { foldPlainNames } from '@/lib/entities/fold-plain-names';
import { recordMentions } from '@/lib/entities/record-mentions';
import { waitWhileCrawlsFlood } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { within } from '@/lib/search/scope';
import { termsOf } from '@/lib/text/terms';

/** For each spelling of a new name, how many of the newest passages that hold its words are read. */
const PASSAGES_READ = 2000;
const ARTICLES_PER_STEP = 25;

/** Has the articles that came before this audience knew a name searched for it. */
async function findEarlierMentions(context: Context, entityIds: string[], audience: Audience): Promise<void> {
  const db = audience === 'visitors' ? context.visitorsDb : context.db;
  const aliases = await db.entityAlias.findMany({
    where: { origin: { not: 'proposal' }, entityId: { in: entityIds } },
    select: { written: true, entityId: true },
  });
  const articleIds = new Set<string>();
  for (const { written, entityId } of aliases) {
    const required = termsOf(written);
    if (required.length === 0) continue;
    const rows = await select<{ id: string }>(
      db,
      sql`SELECT DISTINCT article_id AS id FROM (SELECT p.article_id FROM passages p WHERE ${within({ required })}
          ORDER BY p.id DESC LIMIT ${PASSAGES_READ}) found
        WHERE NOT EXISTS (SELECT FROM mentions WHERE article_id = found.article_id AND entity_id = ${entityId})`,
    );
    for (const { id } of rows) articleIds.add(id);
  }
  for (const some of chunk([...articleIds], ARTICLES_PER_STEP)) await recordMentions(context, some, audience);
}

export const MENTIONS_JOB: JobHandler<'mentions', Context> = {
  concurrency: 1,
  batch: 50,
  async run(context, jobs, signal) {
    await waitWhileCrawlsFlood(context.db, MINUTE, signal);
    const entityIds = jobs.flatMap((job) => job.entityIds);
    await foldPlainNames(context, entityIds);
    for (const audience of AUDIENCES) await findEarlierMentions(context, entityIds, audience);
  },
};
