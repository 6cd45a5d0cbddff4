ALTER TABLE "sources" ADD COLUMN "failing_since" TIMESTAMPTZ(3);
UPDATE "sources" SET "failing_since" = "last_crawled_at" WHERE "failures" > 0;

ALTER TABLE "users" ADD COLUMN "trouble_mail_made" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "troubles" (
  "id" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "subject" TEXT NOT NULL,
  CONSTRAINT "troubles_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "troubles_kind_subject_key" ON "troubles"("kind", "subject");

CREATE TABLE "tallies" (
  "name" TEXT NOT NULL,
  "outcome" TEXT NOT NULL,
  "count" DOUBLE PRECISION NOT NULL,
  "last_at" TIMESTAMPTZ(3) NOT NULL,
  CONSTRAINT "tallies_pkey" PRIMARY KEY ("name", "outcome")
);
