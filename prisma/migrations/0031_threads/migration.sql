ALTER TABLE "followed_searches" ADD COLUMN "thread_id" TEXT NOT NULL DEFAULT '';
DROP INDEX "followed_searches_user_id_query_entity_id_source_id_key";
CREATE UNIQUE INDEX "followed_searches_watch_key"
  ON "followed_searches"("user_id", "query", "entity_id", "source_id", "thread_id");

ALTER TABLE "subscriptions" ADD COLUMN "thread_id" TEXT NOT NULL DEFAULT '';

CREATE TABLE "thread_visits" (
  "user_id" TEXT NOT NULL,
  "thread_id" TEXT NOT NULL,
  "seen_at" TIMESTAMPTZ(3) NOT NULL,
  "seen_event" INTEGER NOT NULL,
  "previous_event" INTEGER NOT NULL,
  CONSTRAINT "thread_visits_pkey" PRIMARY KEY ("user_id", "thread_id"),
  CONSTRAINT "thread_visits_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

ALTER TABLE "answers" DROP CONSTRAINT "answers_story_id_is_public_fkey",
  ADD COLUMN "of_thread" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "notes" DROP CONSTRAINT "notes_pkey", ADD COLUMN "of_thread" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "notes" ADD CONSTRAINT "notes_pkey" PRIMARY KEY ("story_id", "is_public", "of_thread");
ALTER TABLE "answers" ADD CONSTRAINT "answers_story_id_is_public_of_thread_fkey"
  FOREIGN KEY ("story_id", "is_public", "of_thread") REFERENCES "notes"("story_id", "is_public", "of_thread")
  ON DELETE CASCADE ON UPDATE CASCADE;
