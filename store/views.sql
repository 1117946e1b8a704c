-- The contract with other programs: see docs/database.md.

CREATE VIEW candidates AS
SELECT *, (1 - score) * added_docs AS gain FROM (
	SELECT
		coalesce(s.text, d.short_text, e.short) AS abbreviation,
		CASE WHEN d.spelled THEN d.full_text ELSE coalesce(f.text, d.full_text, e.full) END AS full_form,
		e.short AS abbreviation_key,
		e.full AS full_form_key,
		CASE WHEN d.verdict = 'accepted' THEN 1.0 ELSE coalesce(p.score, 0.0) END AS score,
		coalesce(nullif(d.kind, ''), nullif(p.kind, ''), 'term') AS kind,
		CASE WHEN p.short IS NULL OR (e.listed AND p.stopped_by <> '') THEN 'manual' ELSE p.source END AS source,
		coalesce(s.docs, 0) AS short_docs,
		coalesce(f.docs, 0) AS full_docs,
		coalesce(p.both_docs, u.both_docs, 0) AS both_docs,
		coalesce(p.pattern, e.full) AS pattern,
		CASE WHEN nd.spelled THEN nd.full_text ELSE coalesce(n.text, nd.full_text, e.sense) END AS sense,
		e.sense AS sense_key,
		e.ambiguous,
		coalesce(d.verdict, na.verdict, 'unreviewed') AS review,
		nullif(coalesce(p.first_date, u.first_date), '') AS first_seen,
		nullif(coalesce(p.last_date, u.last_date), '') AS last_seen,
		p.first_run,
		p.last_run,
		coalesce(p.stopped_by = '' AND p.first_run = (SELECT max(id) FROM run), 0) AS new,
		p.score AS mined_score,
		coalesce(s.text_docs, 0) AS short_text_docs,
		coalesce(f.text_docs, 0) AS full_text_docs,
		max(0, coalesce(s.docs, 0) + coalesce(f.docs, 0) - 2 * coalesce(p.both_docs, u.both_docs, 0)) AS added_docs,
		e.listed,
		coalesce(p.stopped_by, '') AS stopped_by,
		p.share,
		p.salience,
		coalesce(f.tail_docs, 0) AS full_tail_docs,
		coalesce(s.longer_names, '[]') AS longer_names,
		CASE WHEN p.stopped_by = '' THEN r.finished_at WHEN e.listed THEN d.decided_at END AS listed_at
	FROM entry e
	LEFT JOIN pair p ON p.short = e.short AND p.full = e.full
	LEFT JOIN decision d ON d.short = e.short AND d.full = e.full
	LEFT JOIN unmined_pair u ON u.short = e.short AND u.full = e.full
	LEFT JOIN decision na ON na.short = e.short AND na.full = ''
	LEFT JOIN decision nd ON nd.short = e.short AND nd.full = e.sense
	LEFT JOIN form s ON s.form = e.short
	LEFT JOIN form f ON f.form = e.full
	LEFT JOIN form n ON n.form = e.sense
	LEFT JOIN run r ON r.id = p.first_run
);

CREATE VIEW abbreviations AS
SELECT abbreviation, full_form, abbreviation_key, full_form_key, score, kind, source,
	short_docs, full_docs, both_docs, pattern, sense, sense_key, ambiguous, review,
	first_seen, last_seen, first_run, last_run, new, mined_score,
	short_text_docs, full_text_docs, added_docs, gain, share, full_tail_docs, longer_names, listed_at, salience
FROM candidates WHERE listed;

CREATE VIEW near_misses AS
SELECT abbreviation, full_form, abbreviation_key, full_form_key, score, stopped_by,
	short_docs, full_docs, both_docs, pattern
FROM candidates WHERE NOT listed AND stopped_by <> '';

CREATE VIEW senses AS
SELECT min(abbreviation) AS abbreviation, sense, abbreviation_key, sense_key,
	count(*) AS full_forms, max(score) AS score, ambiguous, max(share) AS share
FROM abbreviations GROUP BY abbreviation_key, sense_key;

CREATE VIEW sense_models AS
SELECT short AS abbreviation_key, model FROM sense_model;

CREATE VIEW spellings AS
SELECT form AS form_key, text AS spelling, count FROM spelling;

CREATE VIEW examples AS
SELECT form AS form_key, sentence, start_byte, end_byte, article_id, date, category FROM example;

CREATE VIEW features AS
SELECT short AS abbreviation_key, full AS full_form_key, f.key + 1 AS rank, json_extract(f.value, '$[0]') AS feature,
	CAST(json_extract(f.value, '$[1]') AS REAL) AS value, CAST(json_extract(f.value, '$[2]') AS REAL) AS weight
FROM evidence, json_each(features) f;

CREATE VIEW periods AS
SELECT json_extract(p.value, '$[0]') AS month, json_extract(p.value, '$[1]') AS category,
	sum(json_extract(p.value, '$[2]')) AS total_docs
FROM trend, json_each(periods) p WHERE form = '' GROUP BY 1, 2;

CREATE VIEW usage AS
SELECT form_key, month, category, docs, total_docs FROM (
	SELECT form AS form_key, json_extract(p.value, '$[0]') AS month, json_extract(p.value, '$[1]') AS category,
		sum(json_extract(p.value, '$[2]')) AS docs
	FROM trend, json_each(periods) p WHERE form <> '' GROUP BY 1, 2, 3
) LEFT JOIN periods USING (month, category);

CREATE VIEW decisions AS
SELECT short_text AS abbreviation, full_text AS full_form, short AS abbreviation_key, full AS full_form_key,
	verdict AS decision, kind, note, decided_at, spelled
FROM decision;

CREATE VIEW runs AS
SELECT id, started_at, finished_at, mode, version, method, min_score, examples, inputs, settings,
	user_dict, articles, duplicates
FROM run;

CREATE VIEW folding AS SELECT characters, folded FROM fold;
