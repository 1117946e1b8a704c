-- Tables have singular names and may change between versions. The views are the contract.
-- short, full, sense and form hold keys: text folded to Simplified.
-- A column kept_X is the part of X that was counted in the kept articles, which an update counts anew.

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
	share      REAL,
	kept_both_docs INTEGER NOT NULL DEFAULT 0,
	-- NULL while all the articles behind the pair are kept, and then both_docs as it was at that time.
	carried    INTEGER,
	salience   REAL,
	PRIMARY KEY (short, full)
) WITHOUT ROWID;

CREATE TABLE form (
	form      TEXT PRIMARY KEY,
	text      TEXT NOT NULL,
	docs      INTEGER NOT NULL,
	text_docs INTEGER NOT NULL,
	tail_docs INTEGER NOT NULL DEFAULT 0,
	kept_docs      INTEGER NOT NULL DEFAULT 0,
	kept_text_docs INTEGER NOT NULL DEFAULT 0,
	kept_tail_docs INTEGER NOT NULL DEFAULT 0,
	longer_names   TEXT NOT NULL DEFAULT '[]'
) WITHOUT ROWID;

CREATE TABLE spelling (
	form  TEXT NOT NULL,
	text  TEXT NOT NULL,
	count INTEGER NOT NULL,
	kept_count INTEGER NOT NULL DEFAULT 0,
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

-- features is JSON: [[name, value, weight], ...], the heaviest first.
CREATE TABLE evidence (short TEXT NOT NULL, full TEXT NOT NULL, features TEXT NOT NULL, PRIMARY KEY (short, full));

-- periods is JSON: [[month, category, docs], ...]. A form's rows add up. The empty form is the whole corpus.
CREATE TABLE trend (form TEXT NOT NULL, kept INTEGER NOT NULL, periods TEXT NOT NULL);
CREATE INDEX trend_form ON trend (form);

-- What the kept articles show of an accepted pair that the miner never met.
CREATE TABLE unmined_pair (
	short      TEXT NOT NULL,
	full       TEXT NOT NULL,
	both_docs  INTEGER NOT NULL,
	first_date TEXT NOT NULL,
	last_date  TEXT NOT NULL,
	PRIMARY KEY (short, full)
) WITHOUT ROWID;

-- One row if articles are kept. Their file has the same row while the two are in step.
CREATE TABLE companion (id TEXT NOT NULL, stamp TEXT NOT NULL);

-- A hash of each input file's path from the list's folder, so that no output overwrites it.
CREATE TABLE input (hash INTEGER PRIMARY KEY);

-- What the last run was given and the next update needs: its known pairs and its model.
CREATE TABLE attachment (name TEXT PRIMARY KEY, content BLOB NOT NULL);

-- One row: the characters that keys fold, and in the same order what they fold to.
CREATE TABLE fold (characters TEXT NOT NULL, folded TEXT NOT NULL);

-- What people said. Mining never changes it. An empty full says that short is no abbreviation.
CREATE TABLE decision (
	short      TEXT NOT NULL,
	full       TEXT NOT NULL,
	short_text TEXT NOT NULL,
	full_text  TEXT NOT NULL,
	verdict    TEXT NOT NULL CHECK (verdict IN ('accepted', 'rejected')),
	kind       TEXT NOT NULL,
	note       TEXT NOT NULL,
	decided_at TEXT NOT NULL,
	-- 1 if full_text is the person's own spelling, which the list shows instead of the corpus's.
	spelled    INTEGER NOT NULL DEFAULT 0,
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
