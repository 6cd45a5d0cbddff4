// A briefing that is shared is kept as it was, so that its link shows what its author saw.
import { omit, uniq } from 'es-toolkit';
import { storedRevisions } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { unguessable } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import { lockShared } from '@/lib/db/locks';
import { authorsBriefing } from './authors-briefing';
import { type BriefingItem, type BriefingSection, itemsOf, tickedOnly } from './briefing-item';
import type { BriefingPeriod } from './make-briefing';

export interface SharedBriefing {
  id: string;
  heading: string;
  sections: BriefingSection[];
  isPublic: boolean;
}

const BRIEFINGS_LISTED = 20;

export const briefingPath = ({ id }: { id: string }): string => `/briefing/${id}`;

export async function shareBriefing(context: Context, userId: string, period: BriefingPeriod): Promise<SharedBriefing> {
  const { heading, edited } = await authorsBriefing(context, userId, period);
  const sections = tickedOnly(edited);
  if (sections.length === 0) throw new BroadsheetError('invalid_input', 'Nothing is ticked.');
  const id = unguessable(16);
  const isPublic = !itemsOf(sections).some(({ isForMembers }) => isForMembers);
  const rows = sections
    .flatMap(({ title, items }) =>
      items.map((item) => ({ section: title, item: omit(item, ['line']), revisionIds: item.revisionIds })),
    )
    .map((row, place) => ({ ...row, briefingId: id, place }));
  await context.transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    const wanted = uniq(rows.flatMap(({ revisionIds }) => revisionIds));
    if ((await storedRevisions(tx, wanted)).size < wanted.length)
      throw new BroadsheetError('conflict', 'One of its articles has just been erased. Look it over, and try again.');
    await tx.briefing.createMany({ data: { id, userId, heading, isPublic } });
    await tx.briefingItem.createMany({ data: rows });
  });
  return { id, heading, sections, isPublic };
}

/** A visitor's `db` has only those that rest on public sources. */
export async function findBriefing(db: Db, id: string): Promise<SharedBriefing | null> {
  const kept = await db.briefing.findUnique({
    where: { id },
    select: { heading: true, isPublic: true, items: { orderBy: { place: 'asc' } } },
  });
  if (!kept) return null;
  const sections = [...groupBy(kept.items, ({ section }) => section)].map(([title, rows]) => ({
    title,
    items: rows.map(({ item }) => item as unknown as BriefingItem),
  }));
  return { id, heading: kept.heading, sections, isPublic: kept.isPublic };
}

export function listOwnBriefings(db: Db, userId: string): Promise<{ id: string; heading: string; createdAt: Date }[]> {
  return db.briefing.findMany({ where: { userId }, orderBy: { createdAt: 'desc' }, take: BRIEFINGS_LISTED });
}

export async function withdrawBriefing(db: Db, userId: string, id: string): Promise<void> {
  await db.briefing.deleteMany({ where: { id, userId } });
}
