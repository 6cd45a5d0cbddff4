ALTER TABLE "one_time_links" ADD COLUMN "used_at" TIMESTAMPTZ(3);
ALTER TABLE "followed_searches" ADD COLUMN "feed_key" TEXT NOT NULL DEFAULT (gen_random_uuid())::text;
CREATE UNIQUE INDEX "followed_searches_feed_key_key" ON "followed_searches"("feed_key");

CREATE TABLE "sessions" (
  "id" TEXT PRIMARY KEY,
  "user_id" TEXT NOT NULL REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "browser" TEXT NOT NULL,
  "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

CREATE TABLE "identities" (
  "issuer" TEXT NOT NULL,
  "subject" TEXT NOT NULL,
  "user_id" TEXT NOT NULL REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  PRIMARY KEY ("issuer", "subject")
);
CREATE UNIQUE INDEX "identities_user_id_issuer_key" ON "identities"("user_id", "issuer");

CREATE TABLE "joining_domains" ("domain" TEXT PRIMARY KEY, "role" "role" NOT NULL);

CREATE TABLE "subscriptions" (
  "id" TEXT PRIMARY KEY,
  "user_id" TEXT NOT NULL REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "about" TEXT NOT NULL,
  "channel" TEXT NOT NULL,
  "url" TEXT,
  "secret" TEXT,
  "leave_key" TEXT NOT NULL,
  "query" TEXT NOT NULL DEFAULT '',
  "entity_id" TEXT NOT NULL DEFAULT '',
  "source_id" TEXT NOT NULL DEFAULT '',
  "publishers" INTEGER,
  "every" TEXT,
  "at" TEXT,
  "time_zone" TEXT,
  "cursor" INTEGER NOT NULL,
  "next_at" TIMESTAMPTZ(3),
  "paused_because" TEXT,
  "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX "subscriptions_leave_key_key" ON "subscriptions"("leave_key");
CREATE INDEX "subscriptions_user_id_idx" ON "subscriptions"("user_id");

CREATE TABLE "alerted" (
  "subscription_id" TEXT NOT NULL REFERENCES "subscriptions"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "subject_id" TEXT NOT NULL,
  PRIMARY KEY ("subscription_id", "subject_id")
);

CREATE TABLE "messages" (
  "id" TEXT PRIMARY KEY,
  "subscription_id" TEXT NOT NULL REFERENCES "subscriptions"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "kind" TEXT NOT NULL,
  "subject_ids" TEXT[] DEFAULT ARRAY[]::TEXT[],
  "state" TEXT NOT NULL DEFAULT 'waiting',
  "tries" INTEGER NOT NULL DEFAULT 0,
  "last_error" TEXT,
  "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "messages_subscription_id_id_idx" ON "messages"("subscription_id", "id");
