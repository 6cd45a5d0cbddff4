ALTER TABLE "revisions" ADD COLUMN "textless_pages" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- Earlier releases misread some figures in PDFs and mail.
INSERT INTO upgrade_steps SELECT 'documents'
WHERE EXISTS (SELECT FROM sightings WHERE content_type IN ('application/pdf', 'message/rfc822'))
ON CONFLICT DO NOTHING;
