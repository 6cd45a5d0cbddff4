'use client';

import { useEffect } from 'react';

/** Calls back with each key pressed outside a field. Giving true says that the key was used. */
export function useKeys(onKey: (key: string) => boolean): void {
  useEffect(() => {
    function listener(event: KeyboardEvent): void {
      const typing =
        (event.target as HTMLElement).closest('input:not([type=checkbox]), textarea, select') && event.key !== 'Escape';
      if (typing || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      if (onKey(event.key)) event.preventDefault();
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}
