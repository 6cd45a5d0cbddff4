import { isNil, mapValues, omitBy } from 'es-toolkit';
import { storedRevisions } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { lockShared } from '@/lib/db/locks';
import { storable } from '@/lib/text/strings';
import type { BriefingDraft, ItemEdit } from './briefing-draft';
import { type BriefingSection, itemsOf, OPENING } from './briefing-item';

const MOST_EDITS = 20_000;

/** The author's edits of these items. An opening that was last touched before `from` was another briefing's. */
export async function loadDraft(
  db: Db,
  userId: string,
  sections: BriefingSection[],
  from: Date,
): Promise<BriefingDraft> {
  const keys = itemsOf(sections).flatMap((item) => item.keys);
  const rows = await db.briefingEdit.findMany({
    where: { userId, OR: [{ key: { in: keys } }, { key: OPENING, editedAt: { gte: from } }] },
  });
  return Object.fromEntries(
    rows.map(({ key, ticked, place, comment, summary, revisionIds }) => [
      key,
      omitBy({ ticked, place, comment, summary, revisionIds }, isNil) as ItemEdit,
    ]),
  );
}

/** Each entry takes the place of the one under its key. */
export function saveDraft({ transaction }: Context, userId: string, changes: BriefingDraft): Promise<void> {
  return transaction(async (tx) => {
    await lockShared(tx, 'ingest');
    const wanted = Object.values(changes).flatMap(({ revisionIds = [] }) => revisionIds);
    const stored = await storedRevisions(tx, wanted);
    const edits = mapValues(changes, ({ ticked, place, comment, summary, revisionIds = [] }) => {
      // A page that was open during an erasure still has the erased words.
      const isErased = revisionIds.some((id) => !stored.has(id));
      const reworded = summary !== undefined && !isErased && { summary: storable(summary), revisionIds };
      return omitBy({ ticked, place, comment: comment ? storable(comment) : undefined, ...reworded }, isNil);
    });
    await tx.briefingEdit.deleteMany({ where: { userId, key: { in: Object.keys(edits).map(storable) } } });
    const kept = Object.entries(edits).filter(([, edit]) => Object.keys(edit).length > 0);
    await tx.briefingEdit.createMany({
      data: kept.map(([key, edit]) => ({ userId, key: storable(key), ...edit })),
      skipDuplicates: true,
    });
    if ((await tx.briefingEdit.count({ where: { userId } })) > MOST_EDITS)
      throw new BroadsheetError('too_large', `You can have edits on up to ${MOST_EDITS.toLocaleString('en')} items.`);
  });
}
