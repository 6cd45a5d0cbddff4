'use client';
import { type ReactNode, useEffect, useState } from 'react';
import type { EntityRef } from '@/lib/entities/entities';
import { hrefWith } from '@/lib/web/href';
import { EntityChips } from './entity-chips';

const PAUSE_MS = 120;

/** Offers the names that match what is being typed in the field that it wraps. */
export function NameSuggestions({ given, children }: { given: EntityRef[]; children: ReactNode }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const [entities, setEntities] = useState(given);
  useEffect(() => {
    if (typed === null) return;
    const request = new AbortController();
    async function lookUp(q: string): Promise<EntityRef[]> {
      return q.length < 2
        ? []
        : ((await (await fetch(hrefWith('/api/v1/entities', { q, limit: 6 }), request)).json()).items ?? []);
    }
    const pause = setTimeout(() => lookUp(typed.trim().slice(0, 80)).then(setEntities, () => {}), PAUSE_MS);
    return () => {
      clearTimeout(pause);
      request.abort();
    };
  }, [typed]);
  return (
    <div onInput={({ target }) => setTyped((target as HTMLInputElement).value)}>
      {children}
      <nav aria-label="Pages of that name" aria-live="polite" className="has-[li]:mt-2">
        {entities.length > 0 && <EntityChips entities={entities} />}
      </nav>
    </div>
  );
}
