import type { Derivation } from '@/lib/articles/derivation';
import { removePassages } from './index-passages';

export const SEARCH_INDEX: Derivation = {
  tables: ['passages', 'passage_vectors', 'term_stats'],

  async forget(tx, _, { articleIds, revisionIds, whole }) {
    if (whole) return removePassages(tx, articleIds);
    for (const articleId of articleIds)
      if ((await tx.passage.count({ where: { articleId, revisionId: { in: revisionIds } } })) > 0)
        await removePassages(tx, [articleId]);
  },

  rebuild: (tx, { queue }, { articleId }) =>
    queue.send(tx, 'index', [{ articleIds: [articleId] }], { once: true, priority: 1 }),
};
