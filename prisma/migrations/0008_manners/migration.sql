ALTER TABLE "origins" ADD COLUMN "next_page_at" TIMESTAMPTZ(3), ADD COLUMN "refusals" INTEGER NOT NULL DEFAULT 0;

-- A lease need not outlast a crash, so taking one need not wait for the disk.
ALTER TABLE "leases" SET UNLOGGED;

-- Room in each page lets a count change in place, without touching the index.
ALTER TABLE "term_stats" SET (fillfactor = 70);
