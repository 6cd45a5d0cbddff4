import type { Db } from '@/lib/db/client';
import { storiesOn } from '@/lib/entities/coverage';
import { storiesById, type Story } from '@/lib/headlines/stories';

export interface EntityNews {
  stories: Story[];
  /** They are about the name. Otherwise they mention it in passing. */
  isAbout: boolean;
  /** There are stories of the other sort. */
  hasOthers: boolean;
  more: boolean;
}

/** A page of the stories about a name; or of its passing mentions, if those are asked for or are all that there is. */
export async function entityStories(
  db: Db,
  entityId: string,
  show: string | undefined,
  window: { limit: number; offset: number },
): Promise<EntityNews> {
  const hasAny = async (isAbout: boolean): Promise<boolean> =>
    (await storiesOn(db, entityId, { isAbout, limit: 1 })).length > 0;
  const hasAbout = await hasAny(true);
  const isAbout = hasAbout && show !== 'mentions';
  const ids = await storiesOn(db, entityId, { isAbout, ...window });
  const stories = await storiesById(db, ids.slice(0, window.limit - 1));
  return {
    stories: stories.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
    isAbout,
    hasOthers: isAbout ? await hasAny(false) : hasAbout,
    more: ids.length === window.limit,
  };
}
