-- Tables have singular names and may change between versions. The views are the contract.
-- short, full, sense and form hold keys: text folded to Simplified.

CREATE TABLE run (
	id          INTEGER PRIMARY KEY,
	started_at  TEXT NOT NULL,
	finished_at TEXT NOT NULL,
	mode        TEXT NOT NULL,
	version     TEXT NOT NULL,
	method      TEXT NOT NULL,
	min_score   REAL NOT NULL,
	examples    INTEGER NOT NULL,
	inputs      TEXT NOT NULL,
	settings    TEXT NOT NULL,
	user_dict   TEXT NOT NULL,
	articles    INTEGER NOT NULL,
	duplicates  INTEGER NOT NULL
);

CREATE TABLE article (fingerprint INTEGER PRIMARY KEY);

-- What the miner said. Decisions never change it.
CREATE TABLE pair (
	short      TEXT NOT NULL,
	full       TEXT NOT NULL,
	score      REAL NOT NULL,
	kind       TEXT NOT NULL,
	source     TEXT NOT NULL,
	sense      TEXT NOT NULL,
	both_docs  INTEGER NOT NULL,
	pattern    TEXT NOT NULL,
	stopped_by TEXT NOT NULL,
	first_date TEXT NOT NULL,
	last_date  TEXT NOT NULL,
	first_run  INTEGER NOT NULL,
	last_run   INTEGER NOT NULL,
	PRIMARY KEY (short, full)
) WITHOUT ROWID;

CREATE TABLE feature (
	short  TEXT NOT NULL,
	full   TEXT NOT NULL,
	rank   INTEGER NOT NULL,
	name   TEXT NOT NULL,
	value  REAL NOT NULL,
	weight REAL NOT NULL,
	PRIMARY KEY (short, full, rank)
) WITHOUT ROWID;

CREATE TABLE form (
	form      TEXT PRIMARY KEY,
	text      TEXT NOT NULL,
	docs      INTEGER NOT NULL,
	text_docs INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE spelling (
	form  TEXT NOT NULL,
	text  TEXT NOT NULL,
	count INTEGER NOT NULL,
	PRIMARY KEY (form, text)
) WITHOUT ROWID;

CREATE TABLE example (
	form       TEXT NOT NULL,
	sentence   TEXT NOT NULL,
	start_byte INTEGER NOT NULL,
	end_byte   INTEGER NOT NULL,
	article_id TEXT NOT NULL,
	date       TEXT NOT NULL,
	category   TEXT NOT NULL
);
CREATE INDEX example_form ON example (form);

CREATE TABLE term (hashes BLOB NOT NULL);

CREATE TABLE sense_model (short TEXT PRIMARY KEY, model BLOB NOT NULL);

-- What people said. Mining never changes it.
CREATE TABLE decision (
	short      TEXT NOT NULL,
	full       TEXT NOT NULL,
	short_text TEXT NOT NULL,
	full_text  TEXT NOT NULL,
	verdict    TEXT NOT NULL CHECK (verdict IN ('accepted', 'rejected')),
	kind       TEXT NOT NULL,
	note       TEXT NOT NULL,
	decided_at TEXT NOT NULL,
	PRIMARY KEY (short, full)
) WITHOUT ROWID;

-- What follows from both: one row for each pair in either, derived again on every write.
CREATE TABLE entry (
	short     TEXT NOT NULL,
	full      TEXT NOT NULL,
	listed    INTEGER NOT NULL,
	sense     TEXT NOT NULL,
	ambiguous INTEGER NOT NULL,
	PRIMARY KEY (short, full)
) WITHOUT ROWID;
CREATE INDEX entry_full ON entry (full);
CREATE INDEX entry_short_nocase ON entry (short COLLATE NOCASE);
CREATE INDEX entry_full_nocase ON entry (full COLLATE NOCASE);

CREATE VIEW candidates AS
SELECT *, (1 - score) * added_docs AS gain FROM (
	SELECT
		coalesce(s.text, d.short_text, e.short) AS abbreviation,
		coalesce(f.text, d.full_text, e.full) AS full_form,
		e.short AS abbreviation_key,
		e.full AS full_form_key,
		CASE WHEN d.verdict = 'accepted' THEN 1.0 ELSE coalesce(p.score, 0.0) END AS score,
		coalesce(nullif(d.kind, ''), nullif(p.kind, ''), 'term') AS kind,
		CASE WHEN p.short IS NULL OR (e.listed AND p.stopped_by <> '') THEN 'manual' ELSE p.source END AS source,
		coalesce(s.docs, 0) AS short_docs,
		coalesce(f.docs, 0) AS full_docs,
		coalesce(p.both_docs, 0) AS both_docs,
		coalesce(p.pattern, e.full) AS pattern,
		coalesce(n.text, nd.full_text, e.sense) AS sense,
		e.sense AS sense_key,
		e.ambiguous,
		coalesce(d.verdict, 'unreviewed') AS review,
		coalesce(nullif(p.first_date, ''), date(r1.started_at), date(d.decided_at)) AS first_seen,
		coalesce(nullif(p.last_date, ''), date(r2.started_at), date(d.decided_at)) AS last_seen,
		p.first_run,
		p.last_run,
		coalesce(p.stopped_by = '' AND p.first_run = (SELECT max(id) FROM run), 0) AS new,
		p.score AS mined_score,
		coalesce(s.text_docs, 0) AS short_text_docs,
		coalesce(f.text_docs, 0) AS full_text_docs,
		max(0, coalesce(s.docs, 0) + coalesce(f.docs, 0) - 2 * coalesce(p.both_docs, 0)) AS added_docs,
		e.listed,
		coalesce(p.stopped_by, '') AS stopped_by
	FROM entry e
	LEFT JOIN pair p ON p.short = e.short AND p.full = e.full
	LEFT JOIN decision d ON d.short = e.short AND d.full = e.full
	LEFT JOIN decision nd ON nd.short = e.short AND nd.full = e.sense
	LEFT JOIN form s ON s.form = e.short
	LEFT JOIN form f ON f.form = e.full
	LEFT JOIN form n ON n.form = e.sense
	LEFT JOIN run r1 ON r1.id = p.first_run
	LEFT JOIN run r2 ON r2.id = p.last_run
);

CREATE VIEW abbreviations AS
SELECT abbreviation, full_form, abbreviation_key, full_form_key, score, kind, source,
	short_docs, full_docs, both_docs, pattern, sense, sense_key, ambiguous, review,
	first_seen, last_seen, first_run, last_run, new, mined_score,
	short_text_docs, full_text_docs, added_docs, gain
FROM candidates WHERE listed;

CREATE VIEW near_misses AS
SELECT abbreviation, full_form, abbreviation_key, full_form_key, score, stopped_by,
	short_docs, full_docs, both_docs, pattern
FROM candidates WHERE NOT listed AND stopped_by <> '';

CREATE VIEW senses AS
SELECT min(abbreviation) AS abbreviation, sense, abbreviation_key, sense_key,
	count(*) AS full_forms, max(score) AS score, ambiguous
FROM abbreviations GROUP BY abbreviation_key, sense_key;

CREATE VIEW sense_models AS
SELECT short AS abbreviation_key, model FROM sense_model;

CREATE VIEW spellings AS
SELECT form AS form_key, text AS spelling, count FROM spelling;

CREATE VIEW examples AS
SELECT form AS form_key, sentence, start_byte, end_byte, article_id, date, category FROM example;

CREATE VIEW features AS
SELECT short AS abbreviation_key, full AS full_form_key, rank, name AS feature, value, weight FROM feature;

CREATE VIEW decisions AS
SELECT short_text AS abbreviation, full_text AS full_form, short AS abbreviation_key, full AS full_form_key,
	verdict AS decision, kind, note, decided_at
FROM decision;

CREATE VIEW runs AS
SELECT id, started_at, finished_at, mode, version, method, min_score, examples, inputs, settings,
	user_dict, articles, duplicates
FROM run;
