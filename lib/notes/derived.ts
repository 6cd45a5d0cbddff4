import type { Derivation } from '@/lib/articles/derivation';

/** A note that is deleted is written again while its story is near the top. */
export const NOTES: Derivation = {
  tables: ['notes'],
  forget: (tx, _, { revisionIds }) => tx.note.deleteMany({ where: { revisionIds: { hasSome: revisionIds } } }),
  rebuild: (tx, _, { revisionId }) => tx.note.deleteMany({ where: { revisionIds: { has: revisionId } } }),
};
