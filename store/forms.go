package store

import (
	"maps"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

// writeForms adds the forms' counts and examples to those stored, of which there are none if afresh.
func writeForms(b *batch, forms map[string]*miner.Form, examples int, in scope, afresh bool) {
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		f, text := forms[key], key
		// A form that the articles lack keeps what was last known of it, or the spelling that was typed.
		if f.Docs == 0 && f.TextDocs == 0 {
			continue
		}
		if !afresh && in.recounts {
			withdrawKept(b, key)
		}
		for _, s := range slices.Backward(f.Spellings) {
			b.exec(`INSERT INTO spelling VALUES (?1, ?2, ?3, ?3 * ?4)
				ON CONFLICT DO UPDATE SET count = count + ?3, kept_count = kept_count + ?3 * ?4`, key, s.Text, s.Count, in.kept)
			text = s.Text
		}
		b.exec(`INSERT INTO form VALUES (?1, ?2, ?3, ?4, ?5, ?3 * ?6, ?4 * ?6, ?5 * ?6, ?7) ON CONFLICT DO UPDATE SET
				docs = docs + ?3, text_docs = text_docs + ?4, tail_docs = tail_docs + ?5,
				kept_docs = kept_docs + ?3 * ?6, kept_text_docs = kept_text_docs + ?4 * ?6, kept_tail_docs = kept_tail_docs + ?5 * ?6,
				longer_names = (SELECT json_group_array(value) FROM (SELECT value FROM json_each(longer_names) UNION SELECT value FROM json_each(?7)))`,
			key, text, f.Docs, f.TextDocs, f.TailDocs, in.kept, namesJSON(f.LongerNames))
		writeTrend(b, key, f.Periods, in)
		// Examples are read from the highest rowid down: the latest run's first, in the miner's order.
		for _, e := range slices.Backward(f.Examples[:min(examples, len(f.Examples))]) {
			writeExample(b, key, e)
		}
	}
}

func writeExample(b *batch, form string, e miner.Example) {
	e = Redact(e)
	b.exec(`INSERT INTO example VALUES (?, ?, ?, ?, ?, ?, ?)`, form, e.Sentence, e.Start, e.End, e.ArticleID, e.Date, e.Category)
}

// withdrawKept takes out of a form's counts what the kept articles put in.
func withdrawKept(b *batch, form string) {
	b.exec(`UPDATE form SET docs = docs - kept_docs, text_docs = text_docs - kept_text_docs, tail_docs = tail_docs - kept_tail_docs,
		kept_docs = 0, kept_text_docs = 0, kept_tail_docs = 0 WHERE form = ?`, form)
	b.exec(`DELETE FROM spelling WHERE form = ? AND count = kept_count`, form)
	b.exec(`UPDATE spelling SET count = count - kept_count, kept_count = 0 WHERE form = ?`, form)
	b.exec(`DELETE FROM trend WHERE form = ? AND kept`, form)
}

func writeTrend(b *batch, form string, periods []miner.Period, in scope) {
	if len(periods) > 0 {
		b.exec(`INSERT INTO trend VALUES (?, ?, ?)`, form, in.kept, periodsJSON(periods))
	}
}

// settleForms gives each form its commonest spelling over all runs, and its latest examples.
func settleForms(b *batch, examples int) {
	b.exec(`UPDATE form SET text = best.text FROM (SELECT form, text, max(count) FROM spelling GROUP BY form) best
		WHERE best.form = form.form AND best.text <> form.text`)
	if examples == 0 {
		// Emptying the table zeroes its pages. Deleting row by row leaves stale copies in their gaps.
		clearTables(b, "example")
		return
	}
	b.exec(`DELETE FROM example WHERE rowid NOT IN (
		SELECT id FROM (
			SELECT max(rowid) AS id, row_number() OVER (PARTITION BY form ORDER BY max(rowid) DESC) AS n
			FROM example GROUP BY form, sentence)
		WHERE n <= ?)`, examples)
}
