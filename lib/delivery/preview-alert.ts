import { summariesById } from '@/lib/articles/article-summary';
import { DAY, fromNow } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { sql } from '@/lib/db/sql';
import { matchingArticles, requireWords } from '@/lib/reading/matching-articles';
import { loadMutes } from '@/lib/reading/mutes';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

const TITLES_SHOWN = 5;

export interface AlertPreview {
  count: number;
  newest: { id: string; title: string }[];
}

/** What an alert on this search would have matched in the last week. */
export async function previewAlert(db: Db, userId: string, query: string, sourceId = ''): Promise<AlertPreview> {
  requireWords(query);
  const ids = await matchingArticles(db, { query, entityId: '', sourceId, threadId: '' }, await loadMutes(db, userId), {
    among: sql`SELECT id FROM articles WHERE ranked_at > ${fromNow(-7 * DAY)}`,
  });
  const newest = await summariesById(db, ids.slice(0, TITLES_SHOWN));
  return {
    count: ids.length,
    newest: [...newest.values()].map(({ id, title }) => ({ id, title: withoutMarkers(title) })),
  };
}
