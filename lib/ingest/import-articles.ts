import type { ParserContext } from '@/lib/articles/parser';
import type { Db } from '@/lib/db/client';
import { originOf } from '@/lib/sources/address';
import { urlKeyOf } from '@/lib/sources/keys';
import { readImport } from '@/lib/sources/parse/read-import';
import type { Outcome } from './arrival';
import { importItems, type ImportItem } from './import-items';

export interface ImportResult {
  created: number;
  existing: number;
  /** The first few. */
  failed: { line: number; reason: string }[];
  failedCount: number;
  /** The first few that it gave, whether new or already here. */
  articles?: { id: string; title: string }[];
  /** What could not be read of a document that was taken. */
  notices?: string[];
}

export const MAX_FAILURES_LISTED = 100;
const MAX_ARTICLES_LISTED = 10;

const BATCH_ITEMS = 50;
const BATCH_BYTES = 4 * 2 ** 20;

export async function listImported(db: Db, outcomes: readonly Outcome[]): Promise<ImportResult['articles']> {
  const ids = outcomes.flatMap((outcome) => ('articleId' in outcome ? outcome.articleId : []));
  return db.article.findMany({
    where: { id: { in: ids } },
    select: { id: true, title: true },
    orderBy: { id: 'asc' },
    take: MAX_ARTICLES_LISTED,
  });
}

/** Takes in a file of articles or saved links as it streams. `onProgress` is told the totals after each batch. */
export async function importArticles(
  context: ParserContext,
  body: AsyncIterable<Uint8Array>,
  onProgress?: (soFar: ImportResult) => unknown,
): Promise<ImportResult> {
  const result: ImportResult = { created: 0, existing: 0, failed: [], failedCount: 0 };
  const batch = new Map<string, ImportItem & { line: number }>();
  let bytes = 0;
  const linksByOrigin = new Map<string, number>();

  function nextPlaceAt(url: string): number {
    const place = linksByOrigin.get(originOf(url)) ?? 0;
    linksByOrigin.set(originOf(url), place + 1);
    return place;
  }

  function fail(failure: ImportResult['failed'][number]): void {
    result.failedCount += 1;
    // A record fails only when its batch is stored, which may be after later lines have failed.
    const place = result.failed.findLastIndex(({ line }) => line < failure.line) + 1;
    result.failed.splice(place, 0, failure);
    result.failed.splice(MAX_FAILURES_LISTED);
  }

  async function flush(): Promise<void> {
    const entries = [...batch.values()];
    batch.clear();
    bytes = 0;
    if (entries.length === 0) return;
    const outcomes = await importItems(context, entries);
    if (!result.articles?.length) result.articles = await listImported(context.db, outcomes);
    for (const [index, outcome] of outcomes.entries()) {
      if ('reason' in outcome) fail({ line: entries[index]?.line ?? 0, reason: outcome.reason });
      else result[outcome.status] += 1;
    }
    await onProgress?.(result);
  }

  for await (const entry of readImport(body)) {
    if ('reason' in entry) {
      fail(entry);
      continue;
    }
    const key = urlKeyOf(entry.item.url);
    if (batch.has(key) || batch.size >= BATCH_ITEMS || bytes >= BATCH_BYTES) await flush();
    batch.set(key, entry.item.isTeaser ? { ...entry, place: nextPlaceAt(entry.item.url) } : entry);
    bytes += entry.item.content.length;
  }
  await flush();
  return result;
}
