import { measureAtSize } from './support/at-size';

// Pages, search and answers on the embedded store.
await measureAtSize(1000, {});
await measureAtSize(10_000, { underLoad: true });
