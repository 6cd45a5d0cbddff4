/** What every database session runs with, embedded or not. */
export const SESSION_SETTINGS = [
  // Prisma's adapter sends and reads times as if the session were in UTC.
  'TimeZone=UTC',
  // Compiling costs more than our short queries do.
  'jit=off',
  // pgvector filters after the index, and stops at ef_search rows unless it may scan on.
  'hnsw.ef_search=120',
  'hnsw.iterative_scan=relaxed_order',
];
