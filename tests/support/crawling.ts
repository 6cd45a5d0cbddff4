import { afterEach, beforeEach } from 'vitest';
import { crawlSource } from '@/lib/ingest/crawl-source';
import { addSource } from '@/lib/sources/manage-sources';
import { rss, startSite } from './site';

/** A new publisher for each test, since robots.txt and waits go by origin. */
export function useSite() {
  const site = {};
  beforeEach(async () => void Object.assign(site, await startSite()));
  afterEach(() => site.close());
  return site;
}

/** Follows an address, and gives the means to crawl it and see what came of it. */
export async function follow(desk, url, settings = {}) {
  const { id } = (await desk.transaction((db) => addSource({ ...desk, db }, { url, ...settings }))).source;
  return {
    id,
    crawl: () => crawlSource(desk, id).finally(desk.settle),
    source: () => desk.db.source.findUniqueOrThrow({ where: { id } }),
    articles: () =>
      desk.db.article.findMany({
        where: { sourceId: id },
        include: { revisions: { orderBy: { number: 'asc' } } },
        orderBy: { id: 'asc' },
      }),
  };
}

/** Follows a feed on the site. `publish` replaces its entries and crawls it. */
export async function followFeed(desk, site, settings = {}, path = '/feed.xml') {
  const feed = await follow(desk, site.url + path, settings);
  return { ...feed, publish: (...entries) => (site.put(path, rss(entries)), feed.crawl()) };
}

/** Long enough to pass for a whole article. */
export const prose = (subject) =>
  ['announced', 'measured', 'priced', 'reviewed', 'compared', 'documented']
    .map((verb) => `<p>The lab ${verb} ${subject} this week, and its engineers described the work in some detail.</p>`)
    .join('');

export const page = (body, title = 'A report') =>
  `<!doctype html><html><head><title>${title}</title></head><body><article>${body}</article></body></html>`;

/** Makes the database refuse matching inserts while `work` runs. */
export async function whileRefusing(desk, table, condition, work) {
  const { pool } = desk.database;
  await pool.query(
    `CREATE TRIGGER out_of_order BEFORE INSERT ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION refuse_change()`,
  );
  return work().finally(() => pool.query(`DROP TRIGGER out_of_order ON ${table}`));
}
