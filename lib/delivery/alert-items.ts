import { selectSummaries } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { changeEntries, type ChangeLine, summariseChanges } from '@/lib/capabilities/change-entries';
import type { Db } from '@/lib/db/client';
import type { Subscription } from '@/lib/db/generated/client';
import { sql } from '@/lib/db/sql';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { describeStories, firstReports, type Story } from '@/lib/headlines/stories';
import type { Watch } from '@/lib/reading/matching-articles';
import { loadMutes, mutedBy, type Mutes, rankUnmuted } from '@/lib/reading/mutes';
import { unmutedChanges } from '@/lib/reading/unmuted-changes';
import { plural } from '@/lib/text/strings';
import type { LetterItem } from './letter';
import { byMatchingReport } from './matched-report';
import type { Alert } from './subscription-schema';
import { troubleItems } from './troubles';

const storyItem = (story: Story): LetterItem => ({
  title: story.title,
  summary: story.lead.excerpt,
  credit: firstReports(story).slice(0, 4).map(bylineOf).join(', '),
  path: `/stories/${story.id}`,
});
const changeItem = ({ title, words, path, evidence }: ChangeLine): LetterItem => ({
  title,
  summary: words,
  credit: evidence?.publisher ?? '',
  path,
});

type ItemsOf = (db: Db, ids: string[], mutes: Mutes, watch: Watch) => Promise<LetterItem[]>;

async function unmutedStories(db: Db, ids: string[], mutes: Mutes): Promise<Story[]> {
  const now = await db.story.findMany({ where: { id: { in: ids } } });
  const ranked = await rankUnmuted(
    db,
    await reportsOfStories(
      db,
      now.map(({ id, mergedInto }) => mergedInto ?? id),
    ),
    null,
    mutes,
  );
  return describeStories(db, ranked);
}

const matches: ItemsOf = async (db, ids, mutes, watch) => {
  const worded = await byMatchingReport(db, watch, mutes, await unmutedStories(db, ids, mutes));
  return worded.map(({ story, title, summary }) => ({ ...storyItem(story), title, summary }));
};

const ITEMS_OF: Record<Alert, ItemsOf> = {
  search: matches,
  entity: matches,
  thread: matches,
  coverage: async (db, ids, mutes) => (await unmutedStories(db, ids, mutes)).map(storyItem),
  async table(db, ids, mutes) {
    const changes = await changeEntries(db, { ids, limit: ids.length });
    return summariseChanges(await unmutedChanges(db, changes, mutes)).map(changeItem);
  },
  async edits(db, ids, mutes) {
    const articles = await selectSummaries(
      db,
      sql`WHERE a.id IN (SELECT article_id FROM revisions WHERE id = ANY(${ids}::text[]))
        AND a.source_id <> ALL(${mutes.sourceIds}::text[]) ORDER BY a.id DESC`,
    );
    const isMuted = mutedBy(mutes.words);
    return articles
      .filter(({ title }) => !isMuted(title))
      .map((article) => ({
        title: article.title,
        summary: 'It was changed after it was published.',
        credit: bylineOf(article),
        path: `/articles/${article.id}/changes`,
      }));
  },
  async proposals(db) {
    const waiting = await db.proposal.count({ where: { status: 'pending' } });
    return waiting > 0
      ? [
          {
            title: `${plural(waiting, 'proposal waits', 'proposals wait')} for review`,
            summary: '',
            credit: '',
            path: '/review',
          },
        ]
      : [];
  },
  troubles: troubleItems,
  sources: async (db, ids) =>
    (
      await db.source.findMany({
        where: { id: { in: ids.map((id) => id.replace(/ .*/, '')) }, failures: { gt: 0 } },
        include: { publisher: true },
      })
    ).map(({ id, publisher, lastError }) => ({
      title: `${publisher.name} is failing`,
      summary: lastError ?? '',
      credit: '',
      path: `/sources/${id}`,
    })),
};

/** All that an alert has to tell of these subjects, less what its owner has muted by now. */
export async function alertItems(db: Db, subscription: Subscription, subjectIds: string[]): Promise<LetterItem[]> {
  const mutes = await loadMutes(db, subscription.userId);
  return ITEMS_OF[subscription.about as Alert](db, subjectIds, mutes, subscription);
}
