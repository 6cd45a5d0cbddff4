import { type Page, pageOfList, type PageQuery } from '@/lib/core/paging';
import type { Db } from '@/lib/db/client';
import { type Headline, headlinesOf, listHeadlines } from '@/lib/headlines/stories';
import { currentEdition } from './edition';

/** Those of now come from the edition that the front page keeps. */
export async function pageOfHeadlines(db: Db, query: PageQuery & { at?: Date }): Promise<Page<Headline>> {
  if (query.at) return listHeadlines(db, query);
  const edition = await currentEdition(db);
  const { items, next } = pageOfList(edition.ranked, query);
  return { items: await headlinesOf(db, await edition.describe(items)), next };
}
