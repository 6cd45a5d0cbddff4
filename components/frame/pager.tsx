import type { ReactNode } from 'react';
import { hrefWith } from '@/lib/web/href';

export const PAGE_SIZE = 30;

export function pageNumber(query: { page?: string }): number {
  return Math.min(100_000, Math.max(1, Number.parseInt(query.page ?? '') || 1));
}

/** One row more than is shown, to tell whether another page follows. */
export function pageWindow(query: { page?: string }, size = PAGE_SIZE): { limit: number; offset: number } {
  return { limit: size + 1, offset: (pageNumber(query) - 1) * size };
}

export function Pager({ query, more }: { query: Partial<Record<string, string>>; more: boolean }): ReactNode {
  const page = pageNumber(query);
  if (page === 1 && !more) return null;
  return (
    <nav aria-label="Pages" className="mt-6 grid grid-cols-3 items-center text-sm">
      <span>
        {page > 1 && (
          <a rel="prev" className="button-quiet" href={hrefWith('', { ...query, page: page - 1 })}>
            Previous
          </a>
        )}
      </span>
      <span className="meta text-center">Page {page}</span>
      <span className="text-end">
        {more && (
          <a rel="next" className="button-quiet" href={hrefWith('', { ...query, page: page + 1 })}>
            Next
          </a>
        )}
      </span>
    </nav>
  );
}
