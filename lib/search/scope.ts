import { join, sql, type Sql } from '@/lib/db/sql';
import { toTsqueryOfAny } from './lexemes';

/** Which articles a search or a question may draw on. `to` is exclusive. */
export interface Scope {
  from?: Date;
  to?: Date;
  sourceIds?: string[];
  storyId?: string;
  articleIds?: string[];
  /** The articles that name it, or a model of its. */
  entityId?: string;
}

export interface Constraints extends Scope {
  /** Terms that a passage must all have. */
  required?: string[];
  /** Lists of terms. A passage must have all of one list. */
  anyOf?: string[][];
}

function articleConditions({ from, to, sourceIds, storyId, articleIds, entityId }: Scope): Sql[] {
  return [
    from && sql`a.ranked_at >= ${from}`,
    to && sql`a.ranked_at < ${to}`,
    sourceIds?.length ? sql`a.source_id = ANY(${sourceIds}::text[])` : undefined,
    articleIds && sql`a.id = ANY(${articleIds}::text[])`,
    storyId ? sql`a.story_id = ${storyId}` : undefined,
    entityId
      ? sql`a.id IN (SELECT article_id FROM mentions
          WHERE entity_id IN (SELECT id FROM entities WHERE id = ${entityId} OR maker_id = ${entityId}))`
      : undefined,
  ].filter((condition) => condition !== undefined);
}

export function isNarrowed(constraints: Constraints): boolean {
  return (
    articleConditions(constraints).length > 0 || Boolean(constraints.required?.length || constraints.anyOf?.length)
  );
}

/** A condition on `passages p`. */
export function within(constraints: Constraints): Sql {
  const { required = [], anyOf = [] } = constraints;
  const onArticle = articleConditions(constraints);
  const conditions = [
    sql`true`,
    ...(onArticle.length > 0
      ? [sql`p.article_id IN (SELECT a.id FROM articles a WHERE ${join(onArticle, ' AND ')})`]
      : []),
    ...(required.length > 0 ? [sql`p.terms @@ ${toTsqueryOfAny([required])}::tsquery`] : []),
    ...(anyOf.length > 0 ? [sql`p.terms @@ ${toTsqueryOfAny(anyOf)}::tsquery`] : []),
  ];
  return join(conditions, ' AND ');
}
