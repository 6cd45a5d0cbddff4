import { z } from 'zod';
import { firstChange, type Piece } from '@/lib/articles/diff-text';
import type { Person } from '@/lib/auth/viewer';
import { unique } from '@/lib/core/collections';
import type { Context } from '@/lib/core/context';
import { timeParameter } from '@/lib/core/period-query';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { unlessFull } from '@/lib/db/disk-room';
import { select, sql } from '@/lib/db/sql';
import { type Cursor, subjectsAfter } from '@/lib/events/events';
import { foldStories } from '@/lib/headlines/fold-stories';
import { reportsOfPeriod } from '@/lib/headlines/load-reports';
import { FRONT_PAGE_HOURS } from '@/lib/headlines/rank';
import { describeStories, type Ranked, type Story } from '@/lib/headlines/stories';
import { type Mark, marksOn, recordVisit } from './marks';
import { loadMutes, rankUnmuted } from './mutes';

const PUBLISHERS_PREVIEWED = 6;
const HEADLINES_PREVIEWED = 3;

export const frontPageQuery = z.object({
  at: timeParameter('end').optional(),
  topic: z.string().optional(),
  publisher: z.string().optional(),
  show: z.enum(['new', 'unread']).optional(),
});
type FrontPageQuery = z.infer<typeof frontPageQuery>;

export type ShownStory = Story & Partial<Mark> & { isNew?: boolean; change?: Piece[] };

export interface MoreFrom {
  publisherId: string;
  publisher: string;
  count: number;
  first: Story[];
}

export interface FrontPage {
  stories: ShownStory[];
  more: boolean;
  topics: string[];
  moreFrom: MoreFrom[];
  /** For a signed-in person: how many stories arrived since their last visit, and how many their mutes hide. */
  fresh: number;
  muted: number;
}

/** The stories that formed after a place in the log, and the watched pages that changed after it. */
async function storiesSince(db: Db, since: Cursor | null, ranked: Ranked[]): Promise<Set<string>> {
  if (since === null) return new Set();
  const fresh = await select<{ id: string }>(
    db,
    sql`SELECT unnest(${ranked.map(({ id }) => id)}::text[]) AS id INTERSECT (${subjectsAfter(since, 'story_formed')}
          UNION SELECT story_id FROM articles WHERE id IN (${subjectsAfter(since, 'article_revised', 'news')}))`,
  );
  return new Set(fresh.map(({ id }) => id));
}

async function latestChange(db: Db, { lead }: Story): Promise<Piece[] | undefined> {
  if (!lead.watched || !lead.editedAt) return undefined;
  const [after, before] = await db.revision.findMany({
    where: { articleId: lead.id },
    select: { text: true },
    orderBy: { number: 'desc' },
    take: 2,
  });
  return after && before && after.text !== before.text ? firstChange(before.text, after.text) : undefined;
}

async function describeFolded(db: Db, folded: Map<string, Ranked[]>): Promise<MoreFrom[]> {
  const groups = [...folded].sort(([, a], [, b]) => b.length - a.length);
  const previews = await describeStories(
    db,
    groups.slice(0, PUBLISHERS_PREVIEWED).flatMap(([, stories]) => stories.slice(0, HEADLINES_PREVIEWED)),
  );
  const publishers =
    groups.length > 0 ? await db.publisher.findMany({ where: { id: { in: [...folded.keys()] } } }) : [];
  return groups.map(([publisherId, stories]) => ({
    publisherId,
    publisher: publishers.find(({ id }) => id === publisherId)?.name ?? '',
    count: stories.length,
    first: previews.filter(({ id }) => stories.slice(0, HEADLINES_PREVIEWED).some((story) => story.id === id)),
  }));
}

/** One page of the ranked stories, as one person or a visitor sees it. */
export async function frontPage(
  context: Context,
  person: Person | null,
  { at, topic, publisher, show }: FrontPageQuery,
  { size, offset }: { size: number; offset: number },
): Promise<FrontPage> {
  const { db } = context;
  const now = at && at < new Date() ? at : new Date();
  const reports = await reportsOfPeriod(db, shift(now, -FRONT_PAGE_HOURS * HOUR), now);
  const ranked = await rankUnmuted(
    db,
    reports,
    now.getTime(),
    person ? await loadMutes(db, person.id) : { words: [], sourceIds: [] },
  );

  const fresh = await storiesSince(db, person && (await unlessFull(context, () => recordVisit(db, person.id))), ranked);
  const marks = person
    ? await marksOn(
        db,
        person.id,
        ranked.map(({ id }) => id),
      )
    : new Map<string, Mark>();
  const wanted = ranked.filter(
    ({ id, reports: its }) =>
      (!topic || its.some((report) => report.topic === topic)) &&
      (!publisher || its.some((report) => report.publisherId === publisher)) &&
      (show !== 'new' || fresh.has(id)) &&
      (show !== 'unread' || !marks.get(id)?.read),
  );
  const { kept, folded } = foldStories(wanted, publisher ? Infinity : size);

  const shown = await describeStories(db, kept.slice(offset, offset + size));
  return {
    stories: await Promise.all(
      shown.map(async (story) => ({
        ...story,
        ...marks.get(story.id),
        isNew: fresh.has(story.id),
        change: await latestChange(db, story),
      })),
    ),
    more: kept.length > offset + size,
    topics: unique(reports.map((report) => report.topic ?? ''))
      .filter(Boolean)
      .sort(),
    moreFrom: offset === 0 ? await describeFolded(db, folded) : [],
    fresh: fresh.size,
    muted: unique(reports.map(({ storyId }) => storyId)).length - ranked.length,
  };
}
