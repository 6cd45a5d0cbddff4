'use client';

import { type ReactNode, startTransition, useEffect } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { submitTo } from '@/components/forms/submit-to';
import { useInBrowser } from '@/components/text/use-in-browser';
import type { Action } from '@/lib/web/action-result';

/** Says whose days these are. The first time, it takes the browser's zone unasked. */
export function ZoneNote({ zone, save }: { zone: string | null; save: Action }): ReactNode {
  const here = useInBrowser() ? Intl.DateTimeFormat().resolvedOptions().timeZone : zone;
  useEffect(() => {
    if (zone || !here) return;
    const form = new FormData();
    form.set('timeZone', here);
    startTransition(async () => void (await submitTo(save, form)));
  }, [zone, here, save]);
  return (
    <div className="meta row mb-4">
      <span>Days and hours are those of {zone ?? 'UTC'}.</span>
      {zone && here && here !== zone && (
        <ActionForm action={save} values={{ timeZone: here }} submit={`Use ${here}`} look="link" className="row" />
      )}
    </div>
  );
}
