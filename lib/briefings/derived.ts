import type { Derivation } from '@/lib/articles/derivation';
import type { BriefingItem } from './briefing-item';

/** An author's comment in their own draft stays, since those are their own words. */
export const BRIEFINGS: Derivation = {
  tables: ['briefing_edits', 'briefing_items'],

  async forget(tx, _, { revisionIds }) {
    const where = { revisionIds: { hasSome: revisionIds } };
    await tx.briefingEdit.updateMany({ where, data: { summary: null, revisionIds: [] } });
    await tx.briefingItem.deleteMany({ where });
  },

  async rebuild(tx, _, { revisionId, clean }) {
    const where = { revisionIds: { has: revisionId } };
    for (const { userId, key, summary } of await tx.briefingEdit.findMany({ where }))
      await tx.briefingEdit.updateMany({ where: { userId, key }, data: { summary: summary && clean(summary) } });
    for (const { briefingId, place, item } of await tx.briefingItem.findMany({ where })) {
      const kept = item as unknown as BriefingItem;
      const cleaned = { ...kept, title: clean(kept.title), summary: clean(kept.summary) };
      await tx.briefingItem.updateMany({ where: { briefingId, place }, data: { item: cleaned } });
    }
  },
};
