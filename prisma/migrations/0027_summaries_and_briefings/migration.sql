ALTER TABLE "answers" ADD COLUMN "story_id" TEXT;
CREATE INDEX "answers_story_id_idx" ON "answers"("story_id");
ALTER TABLE "answers" ADD CONSTRAINT "answers_story_id_is_public_fkey" FOREIGN KEY ("story_id", "is_public")
  REFERENCES "notes"("story_id", "is_public") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "subscriptions" ADD COLUMN "weekday" INTEGER NOT NULL DEFAULT 1;

CREATE TABLE "briefing_edits" (
  "user_id" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "ticked" BOOLEAN,
  "place" INTEGER,
  "comment" TEXT,
  "summary" TEXT,
  "revision_ids" TEXT[] DEFAULT ARRAY[]::TEXT[],
  "edited_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  CONSTRAINT "briefing_edits_pkey" PRIMARY KEY ("user_id", "key"),
  CONSTRAINT "briefing_edits_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "briefings" (
  "id" TEXT NOT NULL,
  "user_id" TEXT NOT NULL,
  "heading" TEXT NOT NULL,
  "is_public" BOOLEAN NOT NULL,
  "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  CONSTRAINT "briefings_pkey" PRIMARY KEY ("id"),
  CONSTRAINT "briefings_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "briefings_user_id_idx" ON "briefings"("user_id");

CREATE TABLE "briefing_items" (
  "briefing_id" TEXT NOT NULL,
  "place" INTEGER NOT NULL,
  "section" TEXT NOT NULL,
  "item" JSONB NOT NULL,
  "revision_ids" TEXT[],
  CONSTRAINT "briefing_items_pkey" PRIMARY KEY ("briefing_id", "place"),
  CONSTRAINT "briefing_items_briefing_id_fkey" FOREIGN KEY ("briefing_id") REFERENCES "briefings"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
