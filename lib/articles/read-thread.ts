import type { Db } from '@/lib/db/client';
import { sql } from '@/lib/db/sql';
import { type ArticleSummary, selectSummaries } from './article-summary';
import type { Block } from './blocks';
import { blocksToShow } from './read-article';

const MOST_POSTS = 300;

/** The issue that a post belongs to and all its comments, oldest first. Empty for any other article. Only for someone who is signed in. */
export async function readThread(
  db: Db,
  { sourceId, url, inThread }: ArticleSummary,
): Promise<(ArticleSummary & { blocks: Block[] })[]> {
  if (!inThread) return [];
  const posts = await selectSummaries(
    db,
    sql`WHERE a.source_id = ${sourceId}
        AND split_part(a.url, '#', 1) = ${url.replace(/#.*/, '')} ORDER BY a.published_at, a.id LIMIT ${MOST_POSTS}`,
  );
  const revisions = await db.revision.findMany({
    where: { id: { in: posts.map(({ revisionId }) => revisionId) } },
    select: { id: true, text: true, blocks: true },
  });
  return posts.flatMap((post) => {
    const revision = revisions.find(({ id }) => id === post.revisionId);
    return revision ? [{ ...post, blocks: blocksToShow(post, revision) }] : [];
  });
}
