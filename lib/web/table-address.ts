import type { Query } from './page';

/**
 * The table's parameters, from its address. A heading's button can send only one field, so it sends the column and the
 * direction together, as `sortBy`. `plot` is another name for `benchmark`.
 */
export function tableAddress({ sortBy, plot, ...query }: Query): Query {
  const [sort, order] = sortBy?.split(' ') ?? [query.sort, query.order];
  return { ...query, sort, order, benchmark: query.benchmark ?? plot };
}
