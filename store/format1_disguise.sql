-- Shows the tables of format 1 as format1_upgrade.sql would leave them.

CREATE VIEW run AS
SELECT id, started_at, finished_at, mode, version, method, min_score, examples, inputs,
	iif(version = '' AND min_score NOT IN (0, 0.89), json_insert(settings, '$."min-score"', CAST(min_score AS TEXT)), settings) AS settings,
	user_dict, articles, duplicates
FROM main.run;
CREATE VIEW pair AS SELECT *, NULL AS share, 0 AS kept_both_docs, both_docs AS carried, NULL AS salience FROM main.pair;
CREATE VIEW form AS
SELECT *, 0 AS tail_docs, 0 AS kept_docs, 0 AS kept_text_docs, 0 AS kept_tail_docs, '[]' AS longer_names FROM main.form;
CREATE VIEW spelling AS SELECT *, 0 AS kept_count FROM main.spelling;
CREATE VIEW decision AS SELECT *, 0 AS spelled FROM main.decision;
CREATE VIEW evidence (short, full, features) AS
SELECT short, full, json_group_array(json_array(name, value, weight) ORDER BY rank) FROM feature GROUP BY short, full;

CREATE VIEW trend (form, kept, periods) AS SELECT '', 0, '[]' WHERE false;
CREATE VIEW unmined_pair (short, full, both_docs, first_date, last_date) AS SELECT '', '', 0, '', '' WHERE false;
CREATE VIEW companion (id, stamp) AS SELECT '', '' WHERE false;
CREATE VIEW input (hash) AS SELECT 0 WHERE false;
CREATE VIEW attachment (name, content) AS SELECT '', '' WHERE false;
