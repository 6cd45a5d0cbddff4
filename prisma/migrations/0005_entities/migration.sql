ALTER TYPE "source_format" ADD VALUE 'catalogue';

ALTER TABLE "ai_models" RENAME TO "entities";
ALTER TABLE "entities" RENAME CONSTRAINT "ai_models_pkey" TO "entities_pkey";
ALTER TABLE "entities" ADD COLUMN "kind" TEXT NOT NULL DEFAULT 'model', ADD COLUMN "maker_id" TEXT, ADD COLUMN "family" TEXT,
  ADD CONSTRAINT "entities_maker_id_fkey" FOREIGN KEY ("maker_id") REFERENCES "entities"("id") ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX "entities_maker_id_idx" ON "entities"("maker_id");
CREATE INDEX "entities_family_idx" ON "entities"("family");

CREATE TABLE "entity_aliases" (
    "key" TEXT NOT NULL,
    "entity_id" TEXT NOT NULL,
    "written" TEXT NOT NULL,
    "origin" TEXT NOT NULL,

    CONSTRAINT "entity_aliases_pkey" PRIMARY KEY ("key"),
    CONSTRAINT "entity_aliases_entity_id_fkey" FOREIGN KEY ("entity_id") REFERENCES "entities"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "entity_aliases_entity_id_idx" ON "entity_aliases"("entity_id");
-- A chat model may have given any of these names, so only those with an approved fact count as a person's.
INSERT INTO entity_aliases
SELECT key, e.id, CASE WHEN regexp_replace(lower(e.name), '[^[:alnum:]]', '', 'g') = regexp_replace(key, '[^[:alnum:]]', '', 'g') THEN e.name ELSE key END,
  CASE WHEN EXISTS (SELECT FROM proposals WHERE model_id = e.id AND status = 'approved') THEN 'person' ELSE 'proposal' END
FROM model_aliases JOIN entities e ON e.id = model_id;
DROP TABLE "model_aliases";

CREATE TABLE "mentions" (
    "article_id" TEXT NOT NULL,
    "entity_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "in_title" BOOLEAN NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "mentions_pkey" PRIMARY KEY ("article_id","entity_id"),
    CONSTRAINT "mentions_article_id_fkey" FOREIGN KEY ("article_id") REFERENCES "articles"("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "mentions_entity_id_fkey" FOREIGN KEY ("entity_id") REFERENCES "entities"("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "mentions_entity_id_at_idx" ON "mentions"("entity_id", "at");
CREATE INDEX "mentions_entity_id_article_id_idx" ON "mentions"("entity_id", "article_id");

ALTER TABLE "proposals" ADD COLUMN "name_key" TEXT NOT NULL DEFAULT '', ADD COLUMN "present" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "proposals_model_id_present_field_idx" ON "proposals"("model_id", "present", "field");
ALTER TABLE "decisions" ADD COLUMN "batch_id" TEXT, ADD COLUMN "previous_id" TEXT, ADD COLUMN "is_earlier" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "decisions_batch_id_idx" ON "decisions"("batch_id");

CREATE TEMPORARY TABLE approvals AS
SELECT p.id, p.status, p.as_of, d.id AS decision, (SELECT id FROM decisions WHERE proposal_id = p.id AND verdict = 'withdrawn') AS withdrawal,
  p.model_id || p.field || regexp_replace(lower(p.qualifier), '[^[:alnum:]+]', '', 'g') AS slot
FROM proposals p JOIN decisions d ON d.proposal_id = p.id AND d.verdict = 'approved';
CREATE INDEX ON approvals (slot);
UPDATE proposals SET present = true
WHERE id IN (SELECT DISTINCT ON (slot) id FROM approvals WHERE status = 'approved' ORDER BY slot, as_of DESC, decision DESC);
-- Each approval gains what stood when it was made. Nothing that a decision already says changes.
ALTER TABLE decisions DISABLE TRIGGER append_only;
UPDATE decisions SET previous_id = stood.id, is_earlier = coalesce(stood.as_of > own.as_of, false)
FROM approvals own, LATERAL (
  SELECT * FROM approvals other WHERE slot = own.slot AND decision < own.decision AND (withdrawal IS NULL OR withdrawal > own.decision)
  ORDER BY as_of DESC NULLS LAST, decision DESC LIMIT 1) stood
WHERE decisions.id = own.decision;
ALTER TABLE decisions ENABLE TRIGGER append_only;
DROP TABLE approvals;

ALTER TABLE "followed_searches" ADD COLUMN "entity_id" TEXT NOT NULL DEFAULT '', ADD COLUMN "source_id" TEXT NOT NULL DEFAULT '';
DROP INDEX "followed_searches_user_id_query_key";
CREATE UNIQUE INDEX "followed_searches_user_id_query_entity_id_source_id_key" ON "followed_searches"("user_id", "query", "entity_id", "source_id");

CREATE TABLE "upgrade_steps" (
    "name" TEXT NOT NULL,

    CONSTRAINT "upgrade_steps_pkey" PRIMARY KEY ("name")
);
INSERT INTO upgrade_steps SELECT 'rebuild' WHERE EXISTS (SELECT FROM articles);
