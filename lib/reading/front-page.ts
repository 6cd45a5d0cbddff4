import { uniq } from 'es-toolkit';
import { z } from 'zod';
import type { ArticleSummary } from '@/lib/articles/article-summary';
import type { DiffPiece } from '@/lib/articles/diff-text';
import type { ChangeLine } from '@/lib/capabilities/change-entries';
import { groupBy } from '@/lib/core/collections';
import { timeParameter } from '@/lib/core/period-query';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { type Cursor, subjectsAfter } from '@/lib/events/events';
import { foldStories } from '@/lib/headlines/fold-stories';
import { onlyNews, type Shelf, shelfOf, SHELVES } from '@/lib/headlines/shelves';
import { firstReports, type Ranked, type Story } from '@/lib/headlines/stories';
import { nestThreads } from '@/lib/headlines/threads';
import { currentEdition, type Edition, editionAt } from './edition';
import { type Mark, marksOn } from './marks';
import { loadMutes, mutedBy, rankUnmuted } from './mutes';

const PUBLISHERS_PREVIEWED = 6;
const HEADLINES_PREVIEWED = 3;
const TOP_STORIES = 11;
const ON_A_SHELF = 5;
const NESTED = 3;

export const frontPageQuery = z.object({
  at: timeParameter('end').optional(),
  topic: z.string().optional(),
  publisher: z.string().optional(),
  section: z.enum(SHELVES).optional(),
  show: z.enum(['new', 'unread']).optional(),
  view: z.enum(['list']).optional(),
});
type FrontPageQuery = z.infer<typeof frontPageQuery>;

export type ShownStory = Story &
  Partial<Mark> & {
    isNew?: boolean;
    change?: DiffPiece[];
    thread?: ShownStory[];
    /** Other publishers' first reports, less those with a muted word. */
    otherReports?: ArticleSummary[];
  };

export interface MoreFrom {
  publisherId: string;
  publisher: string;
  count: number;
  first: Story[];
}

export interface Layout {
  top: ShownStory[];
  /** The best of each shelf that are not among the top, and how many it holds in all. */
  sections: { name: Shelf; stories: ShownStory[]; count: number }[];
  changes: ChangeLine[];
  voted: ArticleSummary[][];
}

export interface FrontPage {
  /** All that are shown. */
  stories: ShownStory[];
  /** Null for a list, a later page or a narrowed one. */
  layout: Layout | null;
  more: boolean;
  topics: string[];
  moreFrom: MoreFrom[];
  /** For a signed-in person: how many stories arrived since their last visit, and how many their mutes hide. */
  fresh: number;
  muted: number;
}

/** The stories that formed after a place in the log, and the watched pages that changed after it. */
async function storiesSince(db: Db, since: Cursor | null, ids: string[]): Promise<Set<string>> {
  if (since === null) return new Set();
  const fresh = await select<{ id: string }>(
    db,
    sql`SELECT unnest(${ids}::text[]) AS id INTERSECT (${subjectsAfter(since, 'story_formed')}
      UNION SELECT story_id FROM articles WHERE id IN (${subjectsAfter(since, 'article_revised', 'news')}))`,
  );
  return new Set(fresh.map(({ id }) => id));
}

function describeFolded(edition: Edition, folded: Map<string, Ranked[]>): Promise<MoreFrom[]> {
  const groups = [...folded].sort(([, a], [, b]) => b.length - a.length);
  return Promise.all(
    groups.map(async ([publisherId, stories], place) => {
      const first = await edition.describe(stories.slice(0, HEADLINES_PREVIEWED));
      return {
        publisherId,
        publisher: first[0]?.lead.publisher ?? '',
        count: stories.length,
        first: place < PUBLISHERS_PREVIEWED ? first : [],
      };
    }),
  );
}

async function layOut(
  ranked: Ranked[],
  voted: ArticleSummary[],
  show: (some: Ranked[]) => Promise<ShownStory[]>,
): Promise<Omit<Layout, 'changes' | 'voted'>> {
  const news = onlyNews(ranked);
  const threads = nestThreads(news.length > 0 ? news : ranked);
  const top = foldStories([...threads.keys()], TOP_STORIES).kept.slice(0, TOP_STORIES);
  const under = (story: Ranked): Ranked[] => threads.get(story)?.slice(0, NESTED) ?? [];
  const placed = top.flatMap((story) => [story, ...under(story)]);
  const isInRail = (story: Ranked): boolean => voted.some(({ id }) => id === story.lead.id);
  const shelves = groupBy(ranked, shelfOf);
  const picks = SHELVES.map((name) => ({
    name,
    own: (shelves.get(name) ?? []).filter((story) => !placed.includes(story) && !isInRail(story)).slice(0, ON_A_SHELF),
  }));
  const shown = await show([...placed, ...picks.flatMap(({ own }) => own)]);
  const among = (some: Ranked[]): ShownStory[] => shown.filter(({ id }) => some.some((story) => story.id === id));
  return {
    top: top.flatMap((story) => among([story]).map((one) => ({ ...one, thread: among(under(story)) }))),
    sections: picks
      .filter(({ own }) => own.length > 0)
      .map(({ name, own }) => ({ name, stories: among(own), count: shelves.get(name)?.length ?? 0 })),
  };
}

/** The edition, with one reader's mutes and marks laid over it. `since` is where the log ended at their last visit. */
export async function frontPage(
  db: Db,
  reader: { id: string; since: Cursor | null } | null,
  { at, topic, publisher, section, show, view }: FrontPageQuery,
  { size, offset }: { size: number; offset: number },
): Promise<FrontPage> {
  const edition = await (at && at < new Date() ? editionAt(db, at) : currentEdition(db));
  const mutes = await loadMutes(db, reader?.id);
  const ranked =
    mutes.words.length + mutes.sourceIds.length > 0
      ? await rankUnmuted(db, edition.reports, edition.at.getTime(), mutes)
      : edition.ranked;
  const ids = ranked.map(({ id }) => id);
  const fresh = await storiesSince(db, reader?.since ?? null, ids);
  const marks = reader ? await marksOn(db, reader.id, ids) : new Map<string, Mark>();
  const isMuted = mutedBy(mutes.words);
  const describe = async (some: Ranked[]): Promise<ShownStory[]> =>
    (await edition.describe(some)).map((story) => ({
      ...story,
      ...marks.get(story.id),
      isNew: fresh.has(story.id),
      otherReports: firstReports(story)
        .slice(1)
        .filter(({ title }) => !isMuted(title)),
    }));

  const wanted = ranked.filter(
    (story) =>
      (!topic || story.reports.some((report) => report.topic === topic)) &&
      (!publisher || story.reports.some((report) => report.publisherId === publisher)) &&
      (!section || shelfOf(story) === section) &&
      (show !== 'new' || fresh.has(story.id)) &&
      (show !== 'unread' || !marks.get(story.id)?.read),
  );
  const about = {
    topics: uniq(edition.reports.map((report) => report.topic ?? ''))
      .filter(Boolean)
      .sort(),
    fresh: fresh.size,
    muted: edition.ranked.length - ranked.length,
  };
  if (!view && !publisher && !section && offset === 0) {
    const shown = new Set(wanted.flatMap(({ reports }) => reports.map(({ id }) => id)));
    const voted = edition.voted
      .map((posts) => posts.filter(({ id, title }) => shown.has(id) && !isMuted(title)))
      .filter(({ length }) => length > 0);
    const layout = { ...(await layOut(wanted, voted.flat(), describe)), changes: edition.changes, voted };
    return {
      ...about,
      layout,
      stories: [
        ...layout.top.flatMap((story) => [story, ...(story.thread ?? [])]),
        ...layout.sections.flatMap(({ stories }) => stories),
      ],
      more: false,
      moreFrom: [],
    };
  }
  const { kept, folded } = foldStories(wanted, publisher || section ? Infinity : size);
  return {
    ...about,
    layout: null,
    stories: await describe(kept.slice(offset, offset + size)),
    more: kept.length > offset + size,
    moreFrom: offset === 0 ? await describeFolded(edition, folded) : [],
  };
}
