// A check is kept in its own entry of the tab's history. So Back finds it, and the server never holds a draft.
import { throttle } from 'es-toolkit';
import { useMemo, useSyncExternalStore } from 'react';
import type { CheckProgress } from './progress';

/** Browsers refuse a page that rewrites its history many times a second. */
const KEEP_EVERY_MS = 1000;

export const keepCheck = throttle((progress: CheckProgress): void => {
  history.replaceState({ ...history.state, check: { ...progress, running: false } }, '');
}, KEEP_EVERY_MS);

const neverChanges = () => () => {};

/** The check that this page showed when the reader left it. */
export function useKeptCheck(): CheckProgress | undefined {
  const isInBrowser = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return useMemo(() => (isInBrowser ? history.state?.check : undefined), [isInBrowser]);
}
