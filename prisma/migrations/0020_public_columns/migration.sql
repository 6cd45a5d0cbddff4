-- What visitors see is stored beside what members see. lib/db/visitors/public-tables.ts says how it is read.
ALTER TABLE "entities" ADD COLUMN "public_name" TEXT, ADD COLUMN "public_family" TEXT, ADD COLUMN "public_maker_id" TEXT,
  ADD COLUMN "is_name_reviewed" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "named_maker_id" TEXT;
CREATE INDEX "entities_public_maker_id_idx" ON "entities"("public_maker_id");
ALTER TABLE "entity_aliases" ADD COLUMN "public_written" TEXT, ADD COLUMN "public_origin" TEXT;
ALTER TABLE "mentions" ADD COLUMN "is_public" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "proposals" ADD COLUMN "is_public" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "public_as_of" TIMESTAMPTZ(3),
  ADD COLUMN "public_present" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "for_members" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "proposals_model_id_public_present_field_idx" ON "proposals"("model_id", "public_present", "field");
ALTER TABLE "decisions" ADD COLUMN "public_previous_id" TEXT, ADD COLUMN "public_is_earlier" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "answers" ADD COLUMN "is_public" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "notes" ADD COLUMN "is_public" BOOLEAN NOT NULL DEFAULT false, DROP CONSTRAINT "notes_pkey",
  ADD CONSTRAINT "notes_pkey" PRIMARY KEY ("story_id", "is_public");

CREATE TEMPORARY TABLE members_articles AS
SELECT a.id FROM articles a JOIN sources s ON s.id = a.source_id WHERE s.visibility = 'members';
CREATE TEMPORARY TABLE members_revisions AS SELECT id FROM revisions WHERE article_id IN (SELECT id FROM members_articles);

-- Names and values that no members' source has touched are public as they stand. The rest wait for the upgrade step.
CREATE TEMPORARY TABLE touched AS
SELECT entity_id AS id FROM mentions WHERE article_id IN (SELECT id FROM members_articles)
UNION SELECT model_id FROM proposals JOIN evidence ON proposal_id = id WHERE revision_id IN (SELECT id FROM members_revisions);
INSERT INTO touched SELECT maker_id FROM entities WHERE maker_id IS NOT NULL AND id IN (SELECT id FROM touched);

-- A maker is shown only on a person's word. The upgrade step links each model to its approved developer.
UPDATE entities SET named_maker_id = maker_id, maker_id = CASE WHEN is_maker_reviewed THEN maker_id END;
UPDATE entities SET public_name = name, public_family = family, public_maker_id = maker_id,
  unredacted = unredacted || jsonb_build_object('publicName', unredacted -> 'name', 'publicFamily', unredacted -> 'family',
    'aliases', (SELECT coalesce(jsonb_agg(alias || jsonb_build_object('publicWritten', alias -> 'written', 'publicOrigin', alias -> 'origin')), '[]')
      FROM jsonb_array_elements(unredacted -> 'aliases') alias))
WHERE id NOT IN (SELECT id FROM touched);
UPDATE entity_aliases SET public_written = written, public_origin = origin WHERE entity_id NOT IN (SELECT id FROM touched);
UPDATE mentions SET is_public = true
WHERE entity_id NOT IN (SELECT id FROM touched) AND NOT EXISTS (SELECT FROM members_articles WHERE id = article_id);
UPDATE proposals p SET is_public = true, public_as_of = as_of, public_present = present
WHERE CASE WHEN EXISTS (SELECT FROM evidence WHERE proposal_id = p.id) THEN model_id NOT IN (SELECT id FROM touched)
  ELSE source_id IN (SELECT id FROM sources WHERE visibility = 'public') END;
INSERT INTO upgrade_steps SELECT 'visibility' WHERE EXISTS (SELECT FROM entities) ON CONFLICT DO NOTHING;

-- The view shows an earlier value only while that value is itself public.
ALTER TABLE decisions DISABLE TRIGGER append_only;
UPDATE decisions SET public_previous_id = previous_id, public_is_earlier = is_earlier WHERE previous_id IS NOT NULL;
ALTER TABLE decisions ENABLE TRIGGER append_only;

UPDATE notes SET is_public = true WHERE NOT EXISTS (SELECT FROM members_revisions WHERE id = ANY(revision_ids));

-- The dates that the archive spans are read when an answer is shown. An answer from the table counted members' models.
UPDATE answers SET context = context - 'span',
  is_public = user_id IS NULL OR NOT (context ?| '{approved,modelsLookedAt}' AND EXISTS (SELECT FROM touched));

-- A public story's thread is named after its first public story.
WITH open AS (SELECT DISTINCT story_id AS id FROM articles a WHERE NOT EXISTS (SELECT FROM members_articles WHERE id = a.id)),
renamed AS (SELECT thread_id AS old, min(id) AS new FROM stories s JOIN open USING (id)
  WHERE thread_id IS NOT NULL AND NOT EXISTS (SELECT FROM open WHERE id = s.thread_id) GROUP BY 1)
UPDATE stories SET thread_id = nullif(new, id) FROM renamed WHERE old IN (thread_id, id);

DROP TABLE members_articles, members_revisions, touched;

-- A value that rests on articles which have been closed is hidden in the same transaction. The upgrade step then works
-- out again what public sources alone say.
CREATE OR REPLACE FUNCTION follow_visibility(article_ids text[], is_closed bool) RETURNS void LANGUAGE sql AS $$
  SELECT count_members_terms(article_ids, CASE WHEN is_closed THEN 1 ELSE -1 END);
  -- The lock that lib/db/locks.ts calls "proposals".
  SELECT pg_advisory_xact_lock(4346436, 4);
  UPDATE proposals SET is_public = false, public_present = false WHERE is_closed AND is_public AND id IN (
    SELECT proposal_id FROM evidence JOIN revisions r ON r.id = revision_id WHERE r.article_id = ANY(article_ids));
  INSERT INTO upgrade_steps SELECT 'visibility' WHERE cardinality(article_ids) > 0 ON CONFLICT DO NOTHING;
$$;

CREATE OR REPLACE FUNCTION follow_source_visibility() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM follow_visibility(ARRAY(SELECT id FROM articles WHERE source_id = NEW.id), NEW.visibility = 'members');
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION follow_article_source() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM follow_visibility(ARRAY[NEW.id], now.visibility = 'members') FROM sources was, sources now
  WHERE was.id = OLD.source_id AND now.id = NEW.source_id AND was.visibility <> now.visibility;
  RETURN NULL;
END $$;
