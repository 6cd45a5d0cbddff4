ALTER TABLE "articles" ADD COLUMN "section_chances" JSONB;

-- An article keeps the section that it was given until it has been read again.
INSERT INTO upgrade_steps SELECT 'rebuild' WHERE EXISTS (SELECT FROM articles) ON CONFLICT DO NOTHING;
