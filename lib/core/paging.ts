import { z } from 'zod';
import { BroadsheetError } from './errors';

export const MAX_PAGE_SIZE = 200;

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(50).describe('How many items to give.'),
  cursor: z.string().max(100).optional().describe('The `next` of the page before.'),
});

export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<T> {
  items: T[];
  next: string | null;
}

function readCursor(cursor: string, shape: RegExp): string {
  if (shape.test(cursor)) return cursor;
  throw new BroadsheetError(
    'invalid_input',
    'The cursor is not one that this list gave. Pass the last `next` as it came.',
  );
}

/** Prisma arguments for a page in the order of ids, newest first. One row too many tells whether more follow. */
export function newestFirst({ limit, cursor }: PageQuery) {
  const id = cursor ? { lt: readCursor(cursor, /^[0-9a-z]{19}$/) } : undefined;
  return { id, order: { orderBy: { id: 'desc' }, take: limit + 1 } } as const;
}

export function pageOfRows<T extends { id: string }>(rows: T[], { limit }: PageQuery): Page<T> {
  return { items: rows.slice(0, limit), next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null };
}

export function offsetOf({ cursor }: PageQuery): number {
  return cursor ? Number(readCursor(cursor, /^\d{1,8}$/)) : 0;
}

/** A page of a list that is ranked in memory. */
export function pageOfList<T>(all: readonly T[], query: PageQuery): Page<T> {
  const start = offsetOf(query);
  const end = start + query.limit;
  return { items: all.slice(start, end), next: end < all.length ? String(end) : null };
}

export function mapPage<T, U>({ items, next }: Page<T>, change: (item: T) => U): Page<U> {
  return { items: items.map(change), next };
}
