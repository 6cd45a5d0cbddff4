/** What every database session runs with, embedded or not. */
export const SESSION_SETTINGS = [
  // Prisma's adapter sends and reads times as if the session were in UTC.
  'TimeZone=UTC',
  // Compiling costs more than our short queries do.
  'jit=off',
  // pgvector filters after the index, and stops at ef_search rows unless it may scan on.
  // In a large archive, a narrower search misses some of the nearest passages under a filter.
  'hnsw.ef_search=300',
  'hnsw.iterative_scan=relaxed_order',
];

/** A search path as one of a connection's `options`, which are parted by spaces. */
export const searchPathOption = (path: string): string => `-c search_path=${path.replace(/[\\ ]/g, '\\$&')}`;

/** The search path that a connection's `options` ask for, if any. */
export const searchPathIn = (options: string): string | undefined =>
  /-c search_path=((?:\\.|[^ \0])+)/.exec(options)?.[1]?.replace(/\\(.)/g, '$1');
