import { selectSummaries } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { changesByModel, type FactChange, recentChanges } from '@/lib/capabilities/changes';
import type { Db } from '@/lib/db/client';
import type { Message, Subscription } from '@/lib/db/generated/client';
import { sql } from '@/lib/db/sql';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { describeStories, firstReports, type Story } from '@/lib/headlines/stories';
import { loadBriefing } from '@/lib/reading/briefing';
import { tickedOnly } from '@/lib/reading/briefing-text';
import { loadMutes, rankUnmuted } from '@/lib/reading/mutes';
import { plural } from '@/lib/text/strings';
import { digestPeriod } from './digest-times';
import type { Letter, LetterItem } from './letter';
import type { Alert } from './subscription-schema';
import { subscriptionView } from './subscriptions';

const MOST_ITEMS = 12;

const storyItem = (story: Story, summary: string): LetterItem => ({
  title: story.title,
  summary,
  credit: firstReports(story).slice(0, 4).map(bylineOf).join(', '),
  path: `/stories/${story.id}`,
});
const changeItem = ({ model, words, modelId, evidence }: FactChange): LetterItem => ({
  title: model,
  summary: words,
  credit: evidence?.publisher ?? '',
  path: `/capabilities/${modelId}`,
});

type Teller = (db: Db, ids: string[], subscription: Subscription) => Promise<LetterItem[]>;

const stories: Teller = async (db, ids, { userId }) => {
  const now = await db.story.findMany({ where: { id: { in: ids } } });
  const ranked = await rankUnmuted(
    db,
    await reportsOfStories(
      db,
      now.map(({ id, mergedInto }) => mergedInto ?? id),
    ),
    null,
    await loadMutes(db, userId),
  );
  return (await describeStories(db, ranked)).map((story) => storyItem(story, story.lead.excerpt));
};

const TELLERS: Record<Alert, Teller> = {
  search: stories,
  entity: stories,
  coverage: stories,
  table: async (db, ids) => changesByModel(await recentChanges(db, { ids, limit: ids.length })).map(changeItem),
  edits: async (db, ids) =>
    (
      await selectSummaries(db, sql`WHERE a.id IN (SELECT article_id FROM revisions WHERE id = ANY(${ids}::text[]))`)
    ).map((article) => ({
      title: article.title,
      summary: 'It was changed after it was published.',
      credit: bylineOf(article),
      path: `/articles/${article.id}/changes`,
    })),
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

export async function composeDigest(
  db: Db,
  subscription: Pick<Subscription, 'userId' | 'every' | 'at' | 'timeZone'>,
  to: Date,
): Promise<Letter> {
  const { heading, sections } = await loadBriefing(db, subscription.userId, digestPeriod(subscription, to));
  const chosen = tickedOnly(sections).map(({ title, items }) => ({
    title,
    items: items.map((item) => ({ ...item, credit: item.links.map(({ words }) => words).join(', ') })),
  }));
  const nothing = {
    title: 'Nothing new',
    summary: 'Your sources published nothing in this time.',
    credit: '',
    path: '/',
  };
  return { subject: heading, sections: chosen.length > 0 ? chosen : [{ title: '', items: [nothing] }] };
}

/** From the archive as it is now, so that erased text is never sent. Null if nothing is left to tell. */
export async function compose(
  db: Db,
  subscription: Subscription,
  { kind, subjectIds }: Message,
): Promise<Letter | null> {
  if (kind === 'digest') return composeDigest(db, subscription, new Date());
  const { label } = await subscriptionView(db, subscription);
  const all =
    kind === 'test'
      ? [{ title: 'This is a test', summary: 'Your alerts will come this way.', credit: '', path: '/alerts' }]
      : await TELLERS[subscription.about as Alert](db, subjectIds, subscription);
  if (!all[0]) return null;
  const more =
    all.length > MOST_ITEMS
      ? [
          {
            title: `And ${all.length - MOST_ITEMS} more`,
            summary: '',
            credit: '',
            path: subscription.about === 'table' ? '/capabilities/changes' : '/',
          },
        ]
      : [];
  return {
    subject: all.length > 1 ? `${label}: ${all.length} new` : `Alert: ${label}`,
    sections: [{ title: '', items: [...all.slice(0, MOST_ITEMS), ...more] }],
  };
}
