ALTER TABLE "entities" ADD COLUMN "category" TEXT;
CREATE INDEX "mentions_in_title_at_idx" ON "mentions"("in_title", "at");

CREATE TABLE "name_uses" (
    "key" TEXT NOT NULL,
    "article_id" TEXT NOT NULL,
    "written" TEXT NOT NULL,
    "is_inside" BOOLEAN NOT NULL,
    "ends_phrase" BOOLEAN NOT NULL,

    CONSTRAINT "name_uses_pkey" PRIMARY KEY ("key","article_id"),
    CONSTRAINT "name_uses_article_id_fkey" FOREIGN KEY ("article_id") REFERENCES "articles"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "name_uses_article_id_idx" ON "name_uses"("article_id");

CREATE TABLE "hidden_names" (
    "key_hash" TEXT NOT NULL,

    CONSTRAINT "hidden_names_pkey" PRIMARY KEY ("key_hash")
);

INSERT INTO upgrade_steps SELECT 'names' WHERE EXISTS (SELECT FROM articles) ON CONFLICT DO NOTHING;
