package suoxie

import (
	"cmp"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func TestAUserDictionaryIsStoredAsTheSegmenterReadsIt(t *testing.T) {
	const words = "中国人民银行\n国家发展和改革委员会\n工业和信息化部\n北京大学\n中华人民共和国\n"
	saved, err := simplifiedchinese.GBK.NewEncoder().String(words)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "words.txt")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := readUserDicts([]string{path}); got != words || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnUpdateKeepsAProgramsThresholdButNotTheDefaultOfFormat1(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	format1, err := os.ReadFile("store/testdata/format1.sqlite")
	check(err)
	for saved, want := range map[float64]float64{0: miner.DefaultMinScore, 0.89: miner.DefaultMinScore, 0.55: 0.55} {
		path := filepath.Join(t.TempDir(), "list.db")
		check(os.WriteFile(path, format1, 0o600))
		db, err := sql.Open("sqlite3", path)
		check(err)
		_, err = db.ExecContext(t.Context(), `UPDATE run SET version = '', settings = '{}', min_score = ?`, saved)
		check(cmp.Or(err, db.Close()))
		expect := func(when string, want float64) {
			list, err := store.Open(t.Context(), path)
			check(err)
			defer list.Close()
			s, err := settle(t.Context(), Options{}, store.Update, list)
			check(err)
			if s.miner.MinScore != want {
				t.Errorf("saved with %v, %s: got %v, want %v", saved, when, s.miner.MinScore, want)
			}
		}
		expect("in format 1", want)
		check(store.Save(t.Context(), path, store.Update, &miner.Result{}, store.Run{}))
		expect("upgraded", want)
		check(store.Save(t.Context(), path, store.Update, &miner.Result{}, store.Run{MinScore: 0.45}))
		expect("after a new choice", 0.45)
	}
}
