import { escapeUTF8 } from 'entities';
import { summariesById } from '@/lib/articles/article-summary';
import type { Block } from '@/lib/articles/blocks';
import { bylineOf } from '@/lib/articles/byline';
import { textBlocks } from '@/lib/articles/extract/text-blocks';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { feedsOf, SAVED_FEED, TOP_FEED } from './feeds';
import { longIdOf } from './item-ids';
import type { AppItem } from './items';
import { ALL, feedId, folderId, READ, STARRED } from './streams';

const TAGS = { paragraph: 'p', quote: 'blockquote', heading: 'h3', item: 'p', code: 'pre' };

const asHtml = (text: string): string => escapeUTF8(withoutMarkers(text));

/** Some apps read a name or title as HTML and others as text, so it gets brackets that are neither's markup. */
export const asLabel = (text: string): string => withoutMarkers(text).replaceAll('<', '＜').replaceAll('>', '＞');

function htmlOf(block: Block): string {
  if (block.kind !== 'table')
    return `<${TAGS[block.kind]}>${block.kind === 'item' ? '• ' : ''}${asHtml(block.text)}</${TAGS[block.kind]}>`;
  const rows = block.rows.map((cells) => `<tr>${cells.map((cell) => `<td>${asHtml(cell)}</td>`).join('')}</tr>`);
  return `<table>${rows.join('')}</table>`;
}

export const microsecondsOf = (time: Date): string => `${time.getTime()}000`;

export interface ItemContents {
  id: string;
  title: string;
  author: string;
  /** In seconds. */
  published: number;
  categories: string[];
  canonical: { href: string }[];
  summary: { direction: string; content: string };
}

/** The markup is all ours, and its one link leads to this site. */
export async function contentsOf(db: Db, userId: string, site: string, items: AppItem[]): Promise<ItemContents[]> {
  const feeds = new Map((await feedsOf(db, userId)).map((feed) => [feed.id, feed]));
  const articles = await summariesById(
    db,
    items.map(({ articleId }) => articleId),
  );
  const revisions = await db.revision.findMany({
    where: { id: { in: [...articles.values()].map(({ revisionId }) => revisionId) } },
    select: { articleId: true, text: true, blocks: true },
  });
  const texts = new Map(revisions.map((revision) => [revision.articleId, revision]));
  return items.flatMap((item) => {
    const article = articles.get(item.articleId);
    const revision = texts.get(item.articleId);
    // An app may ask by number for an item whose feed has gone since it was listed.
    const feed = feeds.get(item.feedId) ?? feeds.get(SAVED_FEED) ?? feeds.get(TOP_FEED);
    if (!article || !revision || !feed) return [];
    const stored = revision.blocks as unknown as Block[] | null;
    const page = site + (item.feedId === TOP_FEED ? `/stories/${article.storyId}` : `/articles/${article.id}`);
    const body = (stored?.length ? stored : textBlocks(revision.text)).map(htmlOf).join('');
    const href = /^https?:/.test(article.url) ? article.url : page;
    return {
      id: longIdOf(item.number),
      title: asLabel(article.title),
      author: asLabel(bylineOf(article)),
      published: Math.floor(article.publishedAt.getTime() / SECOND),
      updated: Math.floor((article.editedAt ?? article.publishedAt).getTime() / SECOND),
      crawlTimeMsec: String(item.arrivedAt.getTime()),
      timestampUsec: microsecondsOf(item.arrivedAt),
      categories: [ALL, folderId(feed), item.read && READ, item.starred && STARRED].flatMap((one) => one || []),
      canonical: [{ href }],
      alternate: [{ href, type: 'text/html' }],
      summary: { direction: 'ltr', content: `${body}<p><a href="${escapeUTF8(page)}">Open in Broadsheet</a></p>` },
      origin: {
        streamId: feedId(feed.id),
        title: asLabel(feed.title),
        htmlUrl: site + feed.path,
      },
    };
  });
}
