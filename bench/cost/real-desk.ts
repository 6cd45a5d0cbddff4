// A desk of real articles with a whole catalogue of models. docs/performance.md says what the data's folder holds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chunk } from 'es-toolkit';
import type { SignedInReviewer } from '@/lib/auth/viewer';
import { approveBatch, BATCH_GROUPS, previewBatch } from '@/lib/capabilities/decide-in-bulk';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import type { startServer } from '@/tests/support/server';
import { startSite } from '@/tests/support/site';
import { rowsOf } from '../quality/scores';

export type Server = Awaited<ReturnType<typeof startServer>>;

const ARTICLES = 5000;
const IMPORTED_AT_ONCE = 200;

type Row = Record<'title' | 'text' | 'publisher' | 'published_at', string | undefined>;

/** Every date moves, so that the last item came out just now. One without a date is a year old. */
function itemsOf(set: string, rows: Row[]): object[] {
  const timeOf = ({ published_at: at }: Row): number => Date.parse(at ?? '');
  const moved = Date.now() - Math.max(...rows.map(timeOf));
  const yearAgo = new Date().setFullYear(new Date().getFullYear() - 1);
  return rows.map((row, number) => ({
    url: `https://${set}.example/${number}`,
    title: row.title,
    text: row.text || row.title,
    publisher: row.publisher,
    publishedAt: new Date(timeOf(row) + moved || yearAgo),
    visibility: 'public',
  }));
}

export async function countArticles(server: Server): Promise<number> {
  const runtime = await createRuntime(loadSettings(server.env, ''), 'command');
  return runtime.db.article.count().finally(runtime.close);
}

/** Imports the sets of articles, follows feeds until there are enough, and reads the catalogue. */
export async function fillDesk(server: Server, folder: string): Promise<void> {
  const weeks = readdirSync(join(folder, 'weeks')).filter((name) => name.endsWith('.jsonl'));
  const items = [
    ...itemsOf('corpus', rowsOf(folder, 'questions/corpus.jsonl')),
    ...itemsOf('headlines', rowsOf(folder, 'stories/headlines.jsonl')),
    ...itemsOf('fortnight', rowsOf(folder, 'fortnight/articles.jsonl')),
    ...itemsOf(
      'weeks',
      weeks.flatMap((name) => rowsOf<Row>(folder, `weeks/${name}`)),
    ),
  ];
  let articles = 0;
  for (const some of chunk(items, IMPORTED_AT_ONCE)) articles += (await server.api('POST', '/articles', some)).created;

  const site = await startSite();
  async function follow(file: string, more: object): Promise<number> {
    const url = site.put(`/${file}`, readFileSync(join(folder, file)));
    const { id } = await server.api('POST', '/sources', { url, fullText: false, visibility: 'public', ...more });
    return id ? ((await server.api('POST', `/sources/${id}/crawl`)).created ?? 0) : 0;
  }
  for (const name of readdirSync(join(folder, 'feeds')))
    if (articles < ARTICLES && /\.(xml|rss|atom)$/.test(name)) articles += await follow(`feeds/${name}`, {});
  await follow('catalogue/catalog.json', { format: 'catalogue' });
  await server.settle();
  await site.close();
}

/** As an admin does on the page of batches, until nothing undisputed waits. Gives how many values that was. */
export async function approveCatalogue(server: Server, afterEachBatch: () => Promise<void>): Promise<number> {
  const runtime = await createRuntime(loadSettings(server.env, ''), 'command');
  const admin = await runtime.db.user.findFirstOrThrow({ where: { role: 'admin' } });
  let approved = 0;
  for (const group of BATCH_GROUPS) {
    const query = { from: 'catalogues', group } as const;
    for (let batch; (batch = await previewBatch(runtime.db, query)).values.length > 0;) {
      approved += await approveBatch(runtime, admin as unknown as SignedInReviewer, { ...query, seal: batch.seal });
      await afterEachBatch();
    }
  }
  await runtime.close();
  return approved;
}
