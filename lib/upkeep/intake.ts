// The ways in that a person sets off. Each first clears the sample edition, so that invented and real news never mix.
import { chunk } from 'es-toolkit';
import { SAMPLE_ERASURE } from '@/lib/archive/tombstones';
import type { ParserContext } from '@/lib/articles/parser';
import { readArticle } from '@/lib/articles/read-article';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { Source } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { crawlSource } from '@/lib/ingest/crawl-source';
import { importArticles, type ImportResult, listImported, MAX_FAILURES_LISTED } from '@/lib/ingest/import-articles';
import { importDocument, sniffDocument } from '@/lib/ingest/import-document';
import { formatOf, parseSourceAddress } from '@/lib/sources/secrets';
import { addSource } from '@/lib/sources/manage-sources';
import { queueDueWork } from '@/lib/sources/schedule';
import type { NewSource } from '@/lib/sources/source-schema';
import { eraseSource } from './erase';

export const MAX_OPML_BYTES = 10 * 2 ** 20;

const SOURCES_PER_TRANSACTION = 25;

export async function clearSampleEdition(context: Context): Promise<void> {
  for (const { id } of await context.db.source.findMany({
    where: { format: 'sample', removedAt: null },
    select: { id: true },
  })) {
    await eraseSource(context, id, SAMPLE_ERASURE);
  }
}

/** The first crawls follow in the background. */
export async function followSources(
  context: Context,
  given: readonly NewSource[],
  options?: { leaveKnown: boolean },
): Promise<{ sources: Source[]; created: number; existing: number }> {
  // A bad address must be refused before the sample is cleared.
  for (const source of given) parseSourceAddress(source.url, formatOf(source), source);
  if (given.length > 0) await clearSampleEdition(context);
  const results: Awaited<ReturnType<typeof addSource>>[] = [];
  for (const some of chunk(given, SOURCES_PER_TRANSACTION)) {
    await context.transaction(async (db) => {
      await lock(db, 'ingest');
      for (const source of some) results.push(await addSource({ ...context, db }, source, options));
    });
  }
  await queueDueWork(context);
  const created = results.filter((result) => result.created).length;
  return { sources: results.map(({ source }) => source), created, existing: results.length - created };
}

/** Follows one source and reads it. */
export async function followNow(context: Parameters<typeof crawlSource>[0], given: NewSource): Promise<string> {
  const [{ id }] = (await followSources(context, [given])).sources as [Source];
  // A failure is recorded on the source, whose page shows it.
  await crawlSource(context, id).catch(() => null);
  return id;
}

export async function followOpml(context: ParserContext, body: Uint8Array): Promise<ImportResult> {
  const { feeds, failed } = await context.parser.run('parseOpml', body);
  const { created, existing } = await followSources(
    context,
    feeds.map(({ url, title, topic }) => ({ url, title: title || undefined, topic: topic ?? undefined })),
    { leaveKnown: true },
  );
  return { created, existing, failed: failed.slice(0, MAX_FAILURES_LISTED), failedCount: failed.length };
}

/** A file with nothing usable in it leaves the sample edition standing. */
export async function importFile(
  context: ParserContext,
  file: AsyncIterable<Uint8Array>,
  onProgress?: (soFar: ImportResult) => void,
): Promise<ImportResult> {
  const { type, body } = await sniffDocument(file);
  if (type) {
    const outcomes = await importDocument(context, type, body);
    const failed = outcomes.flatMap((outcome) => ('reason' in outcome ? { line: 1, reason: outcome.reason } : []));
    if (failed.length < outcomes.length) await clearSampleEdition(context);
    const count = (wanted: string): number => outcomes.filter(({ status }) => status === wanted).length;
    const notices: string[] = [];
    for (const outcome of outcomes)
      if ('articleId' in outcome) notices.push(...(await readArticle(context.db, outcome.articleId)).notices);
    return {
      created: count('created'),
      existing: count('existing'),
      failed,
      failedCount: failed.length,
      articles: await listImported(context.db, outcomes),
      ...(notices.length > 0 && { notices }),
    };
  }
  let cleared = false;
  return importArticles(context, body, async (soFar) => {
    if (!cleared && soFar.created > 0) cleared = await clearSampleEdition(context).then(() => true);
    onProgress?.(soFar);
  });
}

export async function showsSample(db: Db): Promise<boolean> {
  const samples = await select(db, sql`SELECT id FROM sources WHERE format = 'sample' AND removed_at IS NULL LIMIT 1`);
  return samples.length > 0;
}
