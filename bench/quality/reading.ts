import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sum } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { type Article, onDesk } from './desk';
import { average, holds, reportAverage, reportF1, rowsOf, wordsOf } from './scores';

interface ExpectedEntry {
  title: string | null;
  link: string | null;
  published: string | null;
}

const pathOf = (url: string): string => url.replace(/^\w+:\/\/|[?#].*/g, '').replace(/\/$/, '');

/** An entry's link is not compared, where it is a feed service's redirect: the desk keeps the article's own. */
const isRead = ({ title, link, published }: ExpectedEntry, article: Article): boolean =>
  (!title || holds(article.title, title)) &&
  (!link || /\/~r\/|click\.phdo/.test(link) || pathOf(link) === pathOf(article.url ?? '')) &&
  (!published || Math.abs(Date.parse(published) - Date.parse(article.publishedAt)) < 1000);

export const measureFeeds = (folder: string): Promise<void> =>
  onDesk({}, async (desk) => {
    const feeds = rowsOf<{ file: string; charset?: string; entries: ExpectedEntry[] }>(folder, 'expected.jsonl');
    for (const { file, charset } of feeds) {
      const headers = { 'content-type': `application/xml${charset ? `; charset=${charset}` : ''}` };
      const url = desk.site.put(`/${file}`, readFileSync(join(folder, file)), headers);
      await desk.api('POST', '/sources', { url, fullText: false });
    }
    await desk.settle();
    const articles = await desk.all<Article>('/articles');
    const entries = feeds.flatMap((feed) => feed.entries);
    reportAverage('feed entries read rightly', entries, (entry) => articles.some((one) => isRead(entry, one)));
  });

/** The runs of four words in each text, and how many of them are in both. */
function compareRuns(...texts: [string, string]): { label: number; ours: number; both: number } {
  const [label, ours] = texts
    .map(wordsOf)
    .map((words) => words.slice(3).map((_, at) => words.slice(at, at + 4).join()));
  const counts = groupBy(ours, String);
  const both = sum(
    [...groupBy(label, String)].map(([run, { length }]) => Math.min(length, counts.get(run)?.length ?? 0)),
  );
  return { label: label.length, ours: ours.length, both };
}

export const measurePages = (folder: string): Promise<void> =>
  onDesk({}, async (desk) => {
    const pages = rowsOf<{ file: string; text: string }>(folder, 'expected.jsonl');
    const htmlOf = (file: string): string => gunzipSync(readFileSync(join(folder, file))).toString();
    await desk.load(
      pages.map(({ file }) => ({ url: `https://page.example/${file}`, title: 'Page', html: htmlOf(file) })),
    );
    const articles = await desk.all<Article>('/articles');
    const runs = [];
    for (const { file, text } of pages) {
      const found = articles.find(({ url }) => url.endsWith(file));
      runs.push(compareRuns(text, found ? (await desk.api('GET', `/articles/${found.id}`)).text : ''));
    }
    const share = (of: 'ours' | 'label'): number =>
      average(
        runs.filter((page) => page[of] > 0),
        (page) => page.both / page[of],
      );
    reportF1('article text', share('ours'), share('label'));
  });
