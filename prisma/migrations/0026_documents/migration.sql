ALTER TABLE "answer_sentences" ADD COLUMN "place" JSONB, ADD COLUMN "working" TEXT;

-- An approved value was kept as the line "Model · Field: value". It is a cell now.
UPDATE answer_sentences s
SET text = parts[3], place = jsonb_build_object('kind', 'cell', 'block', 0, 'corner', 'Model', 'row', parts[1], 'column', parts[2])
FROM (SELECT own.id, regexp_match(own.text, '^([^·]+) · ([^·]+?): ([^·]+)$') AS parts
  FROM answer_sentences own JOIN answers a ON a.id = own.answer_id WHERE a.context ? 'modelsLookedAt') line
WHERE line.id = s.id AND parts IS NOT NULL;
