CREATE TABLE "erased_entries" (
    "article_id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "source_key" TEXT NOT NULL,
    "url_key" TEXT NOT NULL,
    "guid_key" TEXT,
    "item_keys" JSONB NOT NULL,

    CONSTRAINT "erased_entries_pkey" PRIMARY KEY ("article_id")
);
CREATE INDEX "erased_entries_url_key_idx" ON "erased_entries"("url_key");
CREATE INDEX "erased_entries_guid_key_idx" ON "erased_entries"("guid_key");
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON erased_entries EXECUTE FUNCTION refuse_change();

ALTER TABLE "articles" ADD COLUMN "churn" JSONB;
ALTER TABLE "revisions" ADD COLUMN "selector" TEXT, ADD COLUMN "is_cut" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "sightings_source_id_url_key_idx" ON "sightings"("source_id", "url_key");
DROP INDEX "sightings_source_id_idx";
CREATE INDEX "revisions_sighting_id_idx" ON "revisions"("sighting_id");
UPDATE revisions r SET selector = s.selector FROM articles a JOIN sources s ON s.id = a.source_id
  WHERE a.id = r.article_id AND r.origin = 'watch' AND s.selector <> '';

ALTER TABLE "answers" ADD COLUMN "expires_at" TIMESTAMPTZ(3);
CREATE INDEX "answers_expires_at_idx" ON "answers"("expires_at");

DROP TABLE "rate_limits";
CREATE TABLE "rate_limits" ("key" TEXT NOT NULL, "points" INTEGER NOT NULL, "expire" BIGINT, CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key"));

-- The one change that a sighting allows: once a tombstone names it or its content, its details become null.
CREATE OR REPLACE FUNCTION allow_only_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  emptied jsonb := (SELECT jsonb_object_agg(name, NULL::text) FROM unnest(TG_ARGV) name);
BEGIN
  IF OLD.erased_at IS NULL AND NEW.erased_at IS NOT NULL
    AND to_jsonb(NEW) - 'erased_at' = (to_jsonb(OLD) || emptied) - 'erased_at'
    AND EXISTS (SELECT FROM tombstones WHERE (kind, hash) IN (('content', OLD.archive_uid), ('sighting', OLD.id)))
  THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

-- An original changes only after one of its sightings was erased, and then follows those that stand. With none, it is
-- emptied. With some, it has the details of one of them, and the very bytes that its hash names.
CREATE OR REPLACE FUNCTION follow_sightings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (NEW.archive_uid, NEW.content_sha256, NEW.injection_flagged, NEW.injection_flags, NEW.created_at)
      IS NOT DISTINCT FROM (OLD.archive_uid, OLD.content_sha256, OLD.injection_flagged, OLD.injection_flags, OLD.created_at)
    AND EXISTS (SELECT FROM sightings WHERE archive_uid = OLD.archive_uid AND erased_at IS NOT NULL)
    AND (CASE WHEN NEW.erased_at IS NOT NULL THEN
      OLD.erased_at IS NULL AND NEW.source = OLD.source
      AND num_nonnulls(NEW.content, NEW.source_ref, NEW.title, NEW.source_timestamp) = 0
      AND NOT EXISTS (SELECT FROM sightings WHERE archive_uid = OLD.archive_uid AND erased_at IS NULL)
    ELSE
      encode(sha256(NEW.content), 'hex') = OLD.archive_uid
      AND (OLD.erased_at IS NULL OR NOT EXISTS (SELECT FROM tombstones WHERE kind = 'content' AND hash = OLD.archive_uid))
      AND EXISTS (SELECT FROM sightings s WHERE s.archive_uid = OLD.archive_uid AND s.erased_at IS NULL
        AND (s.source_id, left(s.url, 600), s.title, s.published_at)
          IS NOT DISTINCT FROM (NEW.source, NEW.source_ref, NEW.title, NEW.source_timestamp))
    END)
  THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

CREATE OR REPLACE TRIGGER only_erasure BEFORE UPDATE ON raw_archive FOR EACH ROW EXECUTE FUNCTION follow_sightings();
