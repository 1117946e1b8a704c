-- Turns the tables of format 1 into those of schema.sql, once the tables that it lacks are created.

-- A program's run did not note that it chose its threshold. The default was 0.89.
UPDATE run SET settings = json_insert(settings, '$."min-score"', CAST(min_score AS TEXT))
WHERE version = '' AND min_score NOT IN (0, 0.89);

ALTER TABLE pair ADD share REAL;
ALTER TABLE pair ADD kept_both_docs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pair ADD carried INTEGER;
ALTER TABLE pair ADD salience REAL;
UPDATE pair SET carried = both_docs;

ALTER TABLE form ADD tail_docs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE form ADD kept_docs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE form ADD kept_text_docs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE form ADD kept_tail_docs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE form ADD longer_names TEXT NOT NULL DEFAULT '[]';

ALTER TABLE spelling ADD kept_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE decision ADD spelled INTEGER NOT NULL DEFAULT 0;

INSERT INTO evidence
SELECT short, full, json_group_array(json_array(name, value, weight) ORDER BY rank) FROM feature GROUP BY short, full;
DROP TABLE feature;
