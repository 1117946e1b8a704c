package store_test

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// fixture returns a copy of a list in format 1, which every later version must open.
// It was mined from testdata/sample, and has three decisions.
func fixture(t *testing.T) string {
	path := newPath(t)
	must(t, os.WriteFile(path, readFile(t, "testdata/format1.sqlite"), 0o600))
	return path
}

func TestAListInFormat1CanBeReadAndUpdated(t *testing.T) {
	list := open(t, fixture(t))
	listtest.Save(t, list.Path(), store.Update, "浙大 浙江大学 score=0.99")
	decide(t, list, store.Rejected, "北大", "北京大学")
	for term, want := range map[string]string{
		"中研院": "中研院=中央研究院", "滬": "沪=上海", "浙大": "浙大=浙江大学", "北大": "", "科研": "",
	} {
		found, err := list.Lookup(t.Context(), term)
		must(t, err)
		wantPairs(t, found, want)
	}
	d, err := list.Details(t.Context(), "中研院", "中央研究院")
	if err != nil || len(d.Evidence) == 0 || len(d.FullExamples) == 0 {
		t.Errorf("details: %+v, %v", d, err)
	}
}

func TestEveryQueryInTheDocsFindsRows(t *testing.T) {
	path, doc := fixture(t), readFile(t, "../docs/database.md")
	listtest.Save(t, path, store.Update, "北大 北京大学 date=2020-01-05")
	db := openSQL(t, path)
	t.Chdir(filepath.Dir(path))
	listtest.Save(t, "old.db", store.Create, "北大 北京大学")
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(doc, -1)
	if len(queries) == 0 {
		t.Fatal("the docs have no queries")
	}
	for _, query := range queries {
		statements := strings.Split(strings.TrimRight(string(query[1]), ";\n"), ";")
		last := len(statements) - 1
		execSQL(t, db, strings.Join(statements[:last], ";"))
		var n int
		err := db.QueryRow(`SELECT count(*) FROM (` + statements[last] + `)`).Scan(&n)
		if err != nil || n == 0 {
			t.Errorf("%d rows and error %v from\n%s", n, err, query[1])
		}
	}
}

func TestThePythonInTheDocsFindsASpellingThatTheCorpusLacks(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	program := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(readFile(t, "../docs/database.md"))[1]
	t.Chdir(t.TempDir())
	listtest.Save(t, "abbreviations.db", store.Create, "证交所 证券交易所")
	if out, err := exec.Command("python3", "-X", "utf8", "-c", string(program)).CombinedOutput(); err != nil || !strings.Contains(string(out), "证券交易所") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheDocsDescribeEveryViewAndColumn(t *testing.T) {
	doc := string(readFile(t, "../docs/database.md"))
	section := func(view string) string {
		_, text, _ := strings.Cut(doc, "\n### "+view+"\n")
		text, _, _ = strings.Cut(text, "\n#")
		return text
	}
	db := openSQL(t, listtest.Open(t, "").Path())
	for _, view := range column(t, db, `SELECT name FROM sqlite_schema WHERE type = 'view'`) {
		text := section(view)
		if view == "candidates" {
			text += section("abbreviations")
		}
		for _, name := range column(t, db, `SELECT name FROM pragma_table_info('`+view+`')`) {
			if !strings.Contains(text, "`"+name+"`") {
				t.Errorf("%s.%s is not described", view, name)
			}
		}
	}
}

// column returns the values of a query with one column, of which there must be some.
func column(t *testing.T, db *sql.DB, query string) []string {
	var joined string
	must(t, db.QueryRow(`SELECT group_concat(name, ' ') FROM (`+query+`)`).Scan(&joined))
	return strings.Fields(joined)
}
