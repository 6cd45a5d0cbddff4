CREATE TABLE "closed_sources" (
    "source_id" TEXT NOT NULL,

    CONSTRAINT "closed_sources_pkey" PRIMARY KEY ("source_id")
);
ALTER TABLE "closed_sources" ADD CONSTRAINT "closed_sources_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- One function says what a key looks like, so lib/upkeep/close-keyed-sources.ts judges the stored addresses.
INSERT INTO upgrade_steps SELECT 'keys' WHERE EXISTS (SELECT FROM sources WHERE url <> '');
