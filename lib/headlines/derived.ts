import type { Derivation } from '@/lib/articles/derivation';
import { execute, sql } from '@/lib/db/sql';
import { readAgain } from './read-reports';

/** They are a column of `articles`. An article keeps its story whatever becomes of them. */
export const STORY_FEATURES: Derivation = {
  tables: [],
  forget: (tx, _, { articleIds }) =>
    execute(tx, sql`UPDATE articles SET story_features = NULL WHERE id = ANY(${articleIds}::text[])`),
  rebuild: (tx, _, { articleId }) => readAgain(tx, [articleId]),
};
