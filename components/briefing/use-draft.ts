import { useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { submitTo } from '@/components/forms/submit-to';
import type { BriefingDraft } from '@/lib/briefings/briefing-draft';
import type { Action } from '@/lib/web/action-result';

/** A pause in typing, after which edits are sent. */
const PAUSE = 600;

function onStorage(changed: () => void): () => void {
  window.addEventListener('storage', changed);
  return () => window.removeEventListener('storage', changed);
}

function hold(key: string, unsent: BriefingDraft | null): void {
  if (unsent) localStorage.setItem(key, JSON.stringify(unsent));
  else localStorage.removeItem(key);
  window.dispatchEvent(new Event('storage'));
}

export interface Drafting {
  draft: BriefingDraft;
  change(changes: BriefingDraft): void;
  /** Sends what waits. Gives why it could not, if so. */
  flush(): Promise<string | undefined>;
  isSaved: boolean;
  error?: string;
}

/**
 * The draft is the server's. An edit waits in this browser until the server has it, so that a reload or a lost
 * connection loses nothing. A draft that an earlier release kept in the browser is sent the same way.
 */
export function useDraft(key: string, kept: BriefingDraft, save: Action): Drafting {
  const unsent = useSyncExternalStore(
    onStorage,
    () => localStorage.getItem(key),
    () => null,
  );
  const [sent, setSent] = useState<BriefingDraft>({});
  const [error, setError] = useState<string>();

  const flush = useCallback(async () => {
    const waiting = localStorage.getItem(key);
    if (!waiting) return undefined;
    const form = new FormData();
    form.set('changes', waiting);
    const result = await submitTo(save, form);
    setError(result.error);
    if (result.error) return result.error;
    setSent((earlier) => ({ ...earlier, ...JSON.parse(waiting) }));
    if (localStorage.getItem(key) === waiting) hold(key, null);
    return undefined;
  }, [key, save]);

  useEffect(() => {
    if (!unsent) return undefined;
    const timer = setTimeout(flush, PAUSE);
    return () => clearTimeout(timer);
  }, [unsent, flush]);

  return {
    draft: { ...kept, ...sent, ...JSON.parse(unsent ?? '{}') },
    change: (changes) => hold(key, { ...JSON.parse(localStorage.getItem(key) ?? '{}'), ...changes }),
    flush,
    isSaved: !unsent,
    error,
  };
}
