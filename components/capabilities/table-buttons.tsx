// The whole table is one form, and is left by its buttons. That is how ticks last without a script or a cookie.
import type { ReactNode } from 'react';
import { Checkbox } from '@/components/forms/fields';

/** `elsewhere` are the ticked models that this page of the table does not list. */
export function CompareButton({ elsewhere }: { elsewhere: { id: string; name: string }[] }): ReactNode {
  return (
    <div className="row mt-3">
      <button formAction="/capabilities/compare" className="button-quiet">
        Compare the ticked models
      </button>
      {elsewhere.length > 0 && (
        <div role="group" aria-label="Also ticked" className="row">
          <span className="meta">Also ticked:</span>
          {elsewhere.map(({ id, name }) => (
            <Checkbox key={id} label={<bdi>{name}</bdi>} name="models" value={id} defaultChecked />
          ))}
        </div>
      )}
    </div>
  );
}

export function PageButtons({ page, more }: { page: number; more: boolean }): ReactNode {
  if (page === 1 && !more) return null;
  return (
    <nav aria-label="Pages" className="mt-6 grid grid-cols-3 items-center text-sm">
      <span>
        {page > 1 && (
          <button name="page" value={page - 1} className="button-quiet">
            Previous
          </button>
        )}
      </span>
      <span className="meta text-center">Page {page}</span>
      <span className="text-end">
        {more && (
          <button name="page" value={page + 1} className="button-quiet">
            Next
          </button>
        )}
      </span>
    </nav>
  );
}
