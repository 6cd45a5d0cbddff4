import { measureAtSize } from './support/at-size';

// Pages, search and answers on the embedded store.
await measureAtSize(10_000, { underLoad: true }, await measureAtSize(1000, {}));
