CREATE TABLE "events" (
    "id" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "subject_id" TEXT NOT NULL,
    "other_id" TEXT,
    "code" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "events_pkey" PRIMARY KEY ("id")
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events EXECUTE FUNCTION refuse_change();

-- What somebody has not yet seen is entered in the log, and each time that they kept becomes a place in it.
INSERT INTO events
SELECT row_number() OVER (ORDER BY at, kind, subject), * FROM (
  SELECT 'article_indexed' AS kind, id AS subject, revision_id, 'text', first_seen_at AS at FROM articles
  UNION ALL SELECT 'article_revised', id, revision_id, 'news', edited_at FROM articles WHERE ranked_at = edited_at
  UNION ALL SELECT 'story_formed', id, NULL, NULL, created_at FROM stories
) past
WHERE at > (SELECT min(seen) FROM (SELECT seen_at AS seen FROM followed_searches UNION ALL SELECT least(last_visit_at, last_seen_at) FROM users) times);

CREATE INDEX events_by_time ON events (created_at, id);
CREATE FUNCTION place_at(seen timestamptz) RETURNS integer LANGUAGE sql STRICT
  AS 'SELECT coalesce((SELECT id FROM events WHERE created_at <= seen ORDER BY created_at DESC, id DESC LIMIT 1), 0)';
ALTER TABLE "followed_searches" ADD COLUMN "seen_event" INTEGER NOT NULL DEFAULT 0;
UPDATE followed_searches SET seen_event = place_at(seen_at);
ALTER TABLE "followed_searches" DROP COLUMN "seen_at";
ALTER TABLE "users" ADD COLUMN "last_seen_event" INTEGER, ADD COLUMN "last_visit_event" INTEGER;
UPDATE users SET last_seen_event = place_at(last_seen_at), last_visit_event = place_at(last_visit_at);
ALTER TABLE "users" DROP COLUMN "last_visit_at";
DROP FUNCTION place_at;
DROP INDEX events_by_time;

ALTER TABLE "articles" ADD COLUMN "indexed_revision_id" TEXT;
UPDATE articles SET indexed_revision_id = revision_id;
