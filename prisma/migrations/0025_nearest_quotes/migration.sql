ALTER TABLE "answer_sentences" ADD COLUMN "role" TEXT NOT NULL DEFAULT 'statement';

-- A refusal named its nearest articles by id. Each becomes a quote of that article's headline.
CREATE TEMPORARY TABLE nearest AS
SELECT answer.id || '-' || place AS id, answer.id AS answer_id, place, a.revision_id, a.title
FROM answers answer, jsonb_array_elements_text(answer.context -> 'nearestIds') WITH ORDINALITY AS named (article_id, place)
JOIN articles a ON a.id = article_id;
INSERT INTO answer_sentences (id, answer_id, text, role) SELECT id, answer_id, title, 'nearest' FROM nearest;
INSERT INTO citations (sentence_id, n, revision_id, quote) SELECT id, place, revision_id, title FROM nearest;
DROP TABLE nearest;
UPDATE answers SET context = context - 'nearestIds' - 'refusal';
