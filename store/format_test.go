package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// A snapshot is all that the package hands out about a list.
type snapshot struct {
	rows      []store.Row
	details   []store.Details
	decisions []store.Decision
	runs      []store.Run
	models    map[string][]byte
}

func snapshotOf(t *testing.T, list *store.Store) (s snapshot) {
	t.Helper()
	var err error
	s.rows = rows(t, list, store.Filter{Unlisted: true})
	for _, r := range s.rows {
		d, err := list.Details(t.Context(), r.Short.Key, r.Full.Key)
		must(t, err)
		s.details = append(s.details, d)
	}
	s.decisions, err = list.Decisions(t.Context())
	must(t, err)
	s.runs, err = list.Runs(t.Context())
	must(t, err)
	s.models, err = list.SenseModels(t.Context())
	must(t, err)
	return s
}

func TestFormat1ReadsTheSameBeforeAndAfterItsUpgrade(t *testing.T) {
	path := fixture(t)
	const everyRow = `SELECT abbreviation || full_form || score || kind || source || short_docs || full_docs || both_docs || sense || review || listed AS name
		FROM candidates UNION ALL SELECT abbreviation_key || full_form_key || rank || feature || format('%.12f%.12f', value, weight) FROM features ORDER BY 1`
	original, released := readFile(t, path), column(t, openSQL(t, path), everyRow)

	must(t, os.Chmod(path, 0o400))
	reader := open(t, path)
	before := snapshotOf(t, reader)
	if !bytes.Equal(original, readFile(t, path)) || len(before.decisions) != 3 || len(before.details[0].Evidence) == 0 {
		t.Fatalf("reading changed the file, or missed some of it: %+v", before)
	}

	must(t, os.Chmod(path, 0o600))
	execSQL(t, openSQL(t, path), `CREATE VIEW mine AS SELECT abbreviation AS name FROM abbreviations`)
	writer := open(t, path)
	snapshotOf(t, writer)
	decide(t, writer, store.Unreviewed, "甲", "甲方")
	for _, list := range []*store.Store{reader, writer} {
		if after := snapshotOf(t, list); !reflect.DeepEqual(before, after) {
			t.Errorf("before: %+v\nafter: %+v", before, after)
		}
	}
	db := openSQL(t, path)
	if !slices.Equal(released, column(t, db, everyRow)) {
		t.Error("the views differ from those of format 1")
	}
	column(t, db, `SELECT name FROM mine`)
	const everyColumn = `SELECT s.name || '.' || coalesce(c.cid || c.name || c.type || c."notnull", '') AS name
		FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c WHERE s.name <> 'mine' ORDER BY 1`
	if got, want := column(t, db, everyColumn), column(t, openSQL(t, listtest.Open(t, "").Path()), everyColumn); !slices.Equal(got, want) {
		t.Errorf("an upgraded list has\n%v\nand a new one\n%v", got, want)
	}
}

func TestARowHasWhatTheMinerKnowsOfItsForms(t *testing.T) {
	list := listtest.Open(t, `
		科大 科技大學 share=0.25 text=12,9 tail=4 longer=科大訊飛 date=2024-03-09 category=教育
		科大 科技大学 stopped=low-score
		北大 北京大学`)
	r := row(t, list, "科大", "科技大学")
	if r.Share != 0.25 || r.Full.TailDocs != 4 || !slices.Equal(r.Short.LongerNames, []string{"科大讯飞"}) || !slices.Equal(r.Full.SpellingCounts, []int{5, 2}) {
		t.Errorf("got %+v", r)
	}
	db := openSQL(t, list.Path())
	for query, want := range map[string]string{
		`SELECT abbreviation AS name FROM abbreviations WHERE share IS NULL AND first_seen IS NULL`:      "北大",
		`SELECT month || category || docs || '/' || total_docs AS name FROM usage WHERE form_key = '科大'`: "2024-03教育10/100",
	} {
		if got := column(t, db, query); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %v, want %s", query, got, want)
		}
	}
}

func TestSinceKeepsWhatAllLaterRunsAdded(t *testing.T) {
	list := listtest.Open(t, "北大 北京大学\n浙大 浙江大学 stopped=low-score")
	execSQL(t, openSQL(t, list.Path()), `UPDATE run SET finished_at = '2020-01-01T00:00:00Z'`)
	listtest.Save(t, list.Path(), store.Update, "北大 北京大学\n浙大 浙江大学 score=0.99 docs=30,20,10")
	listtest.Save(t, list.Path(), store.Update, "清华 清华大学")
	wantPairs(t, rows(t, list, store.Filter{Since: time.Now().Add(-time.Hour)}), "浙大=浙江大学 清华=清华大学")
	wantPairs(t, rows(t, list, store.Filter{Since: time.Now().Add(time.Hour)}), "")
}

func TestARunRemovesThePathsAndNumbersThatFormat1Recorded(t *testing.T) {
	for _, mode := range []store.Mode{store.Replace, store.Update} {
		path, news := fixture(t), filepath.Join(t.TempDir(), "alice", "news")
		article := filepath.Join(news, "a.txt")
		must(t, errors.Join(os.MkdirAll(news, 0o700), os.WriteFile(article, nil, 0o600)))
		execSQL(t, openSQL(t, path), fmt.Sprintf(`PRAGMA secure_delete = on;
			UPDATE run SET inputs = json_array('%s'), settings = '{"user-dict": "[a.txt,/home/alice/b.txt]"}';
			UPDATE example SET article_id = '%s', sentence = sentence || '13812345678'`, news, article))
		run := listtest.Run()
		run.Files = []string{filepath.Join(t.TempDir(), "this-week.txt")}
		must(t, store.Save(t.Context(), path, mode, result(t, "清华 清华大学"), run))
		if file := readFile(t, path); bytes.Contains(file, []byte("alice")) || bytes.Contains(file, []byte("13812345678")) {
			t.Errorf("%s left a path or a number", mode)
		}
		guarded, err := open(t, path).HasInput(t.Context(), article)
		must(t, err)
		if stays := mode == store.Update; guarded != stays || bytes.Contains(readFile(t, path), []byte(filepath.Join("news", "a.txt"))) != stays {
			t.Errorf("after %s, the earlier input is guarded: %v", mode, guarded)
		}
	}
}
