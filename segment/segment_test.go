package segment

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/segment/script"
)

var shared = sync.OnceValue(func() *Segmenter {
	s, err := New(Options{})
	if err != nil {
		log.Fatal(err)
	}
	return s
})

func slashed(s *Segmenter, text string) string {
	var words []string
	for _, token := range s.Tokens(text) {
		words = append(words, text[token.Start:token.End])
	}
	return strings.Join(words, "/")
}

func TestTextIsCutIntoWords(t *testing.T) {
	for name, want := range map[string]string{
		"Simplified":            "他/在/北京大学/读书/。",
		"Traditional":           "他/在/北京大學/讀書/。",
		"Taiwan's 著":            "隨著/著名/學者/到來",
		"a word that folds":     "乾隆/去世",
		"letters and digits":    "4G/和/H7N9/及/3M/公司",
		"full-width letters":    "ＷＴＯ/成員",
		"decimals":              "增长/3.5/%/，/排名/2/./其次",
		"Latin in a known word": "做/B超/和/AB超/载",
		"marks":                 "“/你好/”/…/…/😀/😀/\r/\n",
		"NUL and bad bytes":     "北京/\x00/大学/\xff/\xe4/学生/\x01/上课",
	} {
		if got := slashed(shared(), strings.ReplaceAll(want, "/", "")); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTokensTileAnyText(t *testing.T) {
	pieces := []string{"北京", "大學", "𠗣", "㑮", "Ａ", "a", "7", ".", "，", " ", "\n", "\x00", "\x01", "\xff", "\xe4\xb8", "\xad", "é", "😀", "〇", strings.Repeat("國家", 3000)}
	s := shared()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), "")
		end := 0
		for _, token := range s.Tokens(text) {
			if token.Start != end || token.End <= end || token.Text != script.Fold(text[token.Start:token.End]) {
				t.Fatalf("token %+v after offset %d", token, end)
			}
			end = token.End
		}
		if end != len(text) {
			t.Fatalf("tokens end at %d of %d", end, len(text))
		}
	})
}

func TestTagsAndFrequenciesComeFromTheDictionary(t *testing.T) {
	for word, want := range map[string]string{"北京": "ns", "的": "uj", "2.5": "m", "7": "m", "4G": "eng", "a": "eng", "，": "x", "研院会": "x", "": "x"} {
		if got := shared().Tag(word); got != want {
			t.Errorf("Tag(%q) = %q, want %q", word, got, want)
		}
	}
	for word, want := range map[string]int{"B超": 3, "T恤": 4, "B超 3": 0, "研院会": 0} {
		if got := shared().Frequency(word); got != want {
			t.Errorf("Frequency(%q) = %d, want %d", word, got, want)
		}
	}
}

func TestEveryDictionaryWordIsFoldedAndFound(t *testing.T) {
	total, least := 0, totalFrequency
	defer func() {
		if total != totalFrequency || least != leastFrequency {
			t.Errorf("the frequencies sum to %d, and the least is %d", total, least)
		}
	}()
	for line := range strings.Lines(shared().words.lines) {
		fields := strings.Fields(line)
		frequency := shared().Frequency(fields[0])
		total, least = total+frequency, min(least, frequency)
		if word := fields[0]; word != script.Fold(word) || shared().Tag(word) != fields[2] {
			t.Fatalf("%q has tag %q; run go generate", line, shared().Tag(word))
		}
	}
}

func TestLoadingLeavesNoFileAndCloseIsFinal(t *testing.T) {
	dir := t.TempDir() + "/用户;b|c"
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	s, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
	s.Close()
	s.Close()
	defer func() {
		if recover() == nil {
			t.Error("Tokens after Close did not panic")
		}
	}()
	s.Tokens("北京")
}

func TestUnpackedFilesGetAnASCIIPathAndOldOnesAreCleared(t *testing.T) {
	plain := t.TempDir()
	killed, running := filepath.Join(plain, "suoxie-dictionary-1"), filepath.Join(plain, "suoxie-dictionary-2")
	if err := errors.Join(os.Mkdir(killed, 0o700), os.Mkdir(running, 0o700), os.Chtimes(killed, time.Time{}, time.Now().Add(-2*time.Hour))); err != nil {
		t.Fatal(err)
	}
	paths, done, err := asFiles([]string{"a"}, filepath.Join(t.TempDir(), "用户"), "", plain)
	if err != nil || !strings.HasPrefix(paths[0], plain) {
		t.Fatalf("got %v, %v", paths, err)
	}
	done()
	if left, _ := filepath.Glob(filepath.Join(plain, "*")); len(left) != 1 || left[0] != running {
		t.Errorf("left %v", left)
	}
}

func TestWordsAreLoadedSafelyWhileOthersCut(t *testing.T) {
	data, err := os.ReadFile("../testdata/sample/simplified.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var cutters sync.WaitGroup
	for line := range strings.Lines(string(data)) {
		want := slashed(shared(), line)
		cutters.Go(func() {
			if got := slashed(s, line); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	cutters.Wait()
}

func BenchmarkOneLine(b *testing.B) {
	for b.Loop() {
		s, err := New(Options{})
		if err != nil {
			b.Fatal(err)
		}
		s.Tokens("北大今天开学，中科院也发布了一项成果。")
		s.Close()
	}
}

func TestPartsAreTheLikeliestSplit(t *testing.T) {
	for _, want := range []string{"全国/人大", "北/大西洋", "大/学", "大", "", "\xff/北京"} {
		if got := strings.Join(shared().Parts(strings.ReplaceAll(want, "/", "")), "/"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkSample(b *testing.B) {
	data, err := os.ReadFile("../testdata/sample/simplified.jsonl")
	if err != nil {
		b.Fatal(err)
	}
	s, text := shared(), string(data)
	var ends []uint32
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"BaselineTag", func() { s.BaselineTag(text) }},
		{"Tokens", func() { s.Tokens(text) }},
		{"Cut", func() { ends = s.Cut(text, ends[:0]) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				job.run()
			}
		})
	}
}
