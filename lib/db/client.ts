import type { Prisma } from './generated/client';

/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;
