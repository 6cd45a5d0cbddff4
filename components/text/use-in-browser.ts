import { useSyncExternalStore } from 'react';

const never = () => () => {};

/** False on the server, and while the page is hydrated. */
export const useInBrowser = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
