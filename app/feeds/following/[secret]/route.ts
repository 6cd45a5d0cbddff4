import { summariesById } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { BroadsheetError } from '@/lib/core/errors';
import { describeFollow } from '@/lib/reading/followed-searches';
import { matchingArticles } from '@/lib/reading/matching-articles';
import { loadMutes } from '@/lib/reading/mutes';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { apiRoute } from '@/lib/web/api-route';
import { atomResponse } from '@/lib/web/atom';

const ENTRIES = 50;

export const GET = apiRoute(
  {
    access: 'everyone',
    summary: "A followed search's newest matches, for whoever has its address",
    gives: 'application/atom+xml',
  },
  async ({ runtime: { db, settings }, params }) => {
    const search = await db.followedSearch.findFirst({ where: { feedKey: params.secret, user: { disabled: false } } });
    if (!search) throw new BroadsheetError('not_found', 'There is no such feed. Its search may have been dropped.');
    const articles = await summariesById(
      db,
      (await matchingArticles(db, search, await loadMutes(db, search.userId))).slice(0, ENTRIES),
    );
    const entries = [...articles.values()].map((article) => ({
      id: article.id,
      title: withoutMarkers(article.title),
      summary: withoutMarkers(article.excerpt),
      credit: bylineOf(article),
      path: `/articles/${article.id}`,
      updated: article.rankedAt,
    }));
    return atomResponse(settings, {
      title: `Broadsheet: ${(await describeFollow(db, search)).label}`,
      path: `/feeds/following/${search.feedKey}`,
      entries: entries.sort((a, b) => b.updated.getTime() - a.updated.getTime()),
    });
  },
);
