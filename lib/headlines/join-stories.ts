import type { Context } from '@/lib/context/context';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { withLease } from '@/lib/db/leases';
import { execute, sql } from '@/lib/db/sql';
import { absorbMembersStories, type Assignment, assignStories, type PlacedReport } from './assign-stories';
import { judgeBy } from './fitted-judge';
import JOINING from './joining-weights.json';
import { hasMembersReportsNear, loadNearby, loadUnplaced, type UnplacedReport } from './load-to-join';
import { mergeInto } from './merge-stories';
import { readAgain } from './read-reports';
import WORD_COUNTS from './word-counts.json';

const JUDGE = judgeBy(JOINING, JOINING.thresholds, WORD_COUNTS);

/** Whoever changes which story an article is in holds this. It is a lease, so that readers need not wait while we compare. */
export function asStoryWriter<T>(context: Context, work: (held: Context) => Promise<T>): Promise<T> {
  return withLease(context, ['stories'], work);
}

async function storeAssignment(
  tx: Db,
  { events }: Context,
  incoming: UnplacedReport[],
  { placed, formed, merges }: Assignment,
): Promise<void> {
  const rows = placed.map(({ articleId, storyId, copyOf }, index) => {
    const { features, section, sectionChances, form, onAi } = incoming[index] as UnplacedReport;
    return { id: articleId, story: storyId, copy: copyOf, features, section, chances: sectionChances, form, ai: onAi };
  });
  const firstReports = new Set(formed.map(({ articleId }) => articleId));
  await tx.story.createMany({ data: formed.map(({ id, threadId }) => ({ id, threadId })) });
  for (const { from, into } of merges) await mergeInto(tx, { events }, from, into);
  events.record(
    tx,
    placed.map(({ articleId, storyId }) => ({
      kind: firstReports.has(articleId) ? 'story_formed' : 'story_joined',
      subjectId: storyId,
      otherId: articleId,
    })),
  );
  await execute(
    tx,
    sql`UPDATE articles a SET story_id = placed.story, copy_of = placed.copy, story_features = placed.features,
        section = placed.section, section_chances = placed.chances, form = placed.form, on_ai = placed.ai
        FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS placed (id text, story text, copy text,
          features jsonb, section text, chances jsonb, form text, ai bool)
        WHERE a.id = placed.id AND a.story_id IS NULL`,
  );
}

/** A story that visitors see is never merged into another for a members' report's sake. */
async function loadNearbyForMembers(db: Db, incoming: UnplacedReport[]): Promise<PlacedReport[]> {
  const known = await loadNearby(db, incoming, 'members');
  return known.map((report) => ({ ...report, isSettled: report.isSettled || report.isInPublicStory }));
}

/** Places them by public reports alone. Then the stories that only members had of the same events join theirs. */
async function placePublic(context: Context, incoming: UnplacedReport[]): Promise<void> {
  const { db, visitorsDb, transaction } = context;
  const assignment = assignStories(await loadNearby(visitorsDb, incoming, 'visitors'), incoming, JUDGE, () => newId());
  const forMembers = (await hasMembersReportsNear(db, incoming)) ? await loadNearbyForMembers(db, incoming) : [];
  const arrivals = incoming.map((report, index) => ({ ...report, ...assignment.placed[index] }) as PlacedReport);
  const { merges, copies } = absorbMembersStories(forMembers, arrivals, JUDGE);
  await transaction(async (tx) => {
    await storeAssignment(tx, context, incoming, { ...assignment, merges: [...assignment.merges, ...merges] });
    for (const { articleId, copyOf } of copies)
      await tx.article.updateMany({ where: { id: articleId }, data: { copyOf } });
  });
}

async function placeForMembers(context: Context, incoming: UnplacedReport[]): Promise<void> {
  const assignment = assignStories(await loadNearbyForMembers(context.db, incoming), incoming, JUDGE, () => newId());
  await context.transaction((tx) => storeAssignment(tx, context, incoming, assignment));
}

/** Puts each of these articles in a story, unless it has one. An article moves only with its whole story. */
export function joinStories(context: Context, articleIds: string[]): Promise<void> {
  return asStoryWriter(context, async (held) => {
    await readAgain(held.db, articleIds);
    const incoming = await loadUnplaced(held.db, articleIds);
    const inPublic = incoming.filter(({ audience }) => audience === 'visitors');
    const forMembers = incoming.filter(({ audience }) => audience === 'members');
    if (inPublic.length > 0) await placePublic(held, inPublic);
    if (forMembers.length > 0) await placeForMembers(held, forMembers);
  });
}
