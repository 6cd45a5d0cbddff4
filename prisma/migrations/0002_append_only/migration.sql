CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

-- The one change that an original or a sighting allows: once its tombstone stands, the columns named as the
-- trigger's arguments become null, erased_at is set, and nothing else differs.
CREATE OR REPLACE FUNCTION allow_only_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  emptied jsonb := (SELECT jsonb_object_agg(name, NULL::text) FROM unnest(TG_ARGV) name);
  before jsonb := to_jsonb(OLD) || emptied;
BEGIN
  IF OLD.erased_at IS NULL AND NEW.erased_at IS NOT NULL
    AND to_jsonb(NEW) - 'erased_at' = before - 'erased_at'
    AND EXISTS (SELECT FROM tombstones WHERE kind = 'content' AND hash = OLD.archive_uid)
  THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

CREATE OR REPLACE TRIGGER only_erasure BEFORE UPDATE ON raw_archive
  FOR EACH ROW EXECUTE FUNCTION allow_only_erasure('content', 'source_ref', 'title', 'source_timestamp');
CREATE OR REPLACE TRIGGER only_erasure BEFORE UPDATE ON sightings
  FOR EACH ROW EXECUTE FUNCTION allow_only_erasure('url', 'title', 'author', 'published_at', 'content_type');

CREATE OR REPLACE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON raw_archive EXECUTE FUNCTION refuse_change();
CREATE OR REPLACE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON sightings EXECUTE FUNCTION refuse_change();
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tombstones EXECUTE FUNCTION refuse_change();
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON model_calls EXECUTE FUNCTION refuse_change();
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON model_call_outcomes EXECUTE FUNCTION refuse_change();
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON decisions EXECUTE FUNCTION refuse_change();
