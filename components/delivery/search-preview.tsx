'use client';

import { type ReactNode, useEffect, useState } from 'react';
import type { AlertPreview } from '@/lib/delivery/preview-alert';
import type { Action, ActionResult } from '@/lib/web/action-result';

const PAUSE_IN_TYPING_MS = 500;

export function SearchPreview({
  query,
  source,
  preview,
}: {
  query: string;
  source: string;
  preview: Action<AlertPreview>;
}): ReactNode {
  const [result, setResult] = useState<ActionResult<AlertPreview>>({});
  useEffect(() => {
    if (!query.trim()) return;
    const form = new FormData();
    form.set('query', query);
    form.set('source', source);
    const timer = setTimeout(() => preview(null, form).then(setResult, () => setResult({})), PAUSE_IN_TYPING_MS);
    return () => clearTimeout(timer);
  }, [query, source, preview]);
  const { data, error } = query.trim() ? result : {};
  return (
    <div aria-live="polite" className="text-sm empty:hidden sm:col-span-2">
      {error && <p className="meta">{error}</p>}
      {data && <p className="meta">Matching articles in the last week: {data.count}</p>}
      {data?.newest.map(({ id, title }) => (
        <a key={id} dir="auto" className="link block py-1" href={`/articles/${id}`} target="_blank">
          {title}
        </a>
      ))}
    </div>
  );
}
