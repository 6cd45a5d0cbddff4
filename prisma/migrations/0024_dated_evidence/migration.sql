ALTER TABLE "evidence" ADD COLUMN "stated_at" TIMESTAMPTZ(3);
