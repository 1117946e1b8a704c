package segment

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/yanyiwu/gojieba"

	"github.com/suoxie/suoxie/internal/libc"
)

//go:embed data/hmm.zst
var packedHMM []byte

// An engine is gojieba with the dictionary words that it has needed so far.
// Loading all of them would take most of the time of a short job.
type engine struct {
	// mu is held for writing to add words or to close: gojieba guards against neither.
	mu    sync.RWMutex
	jieba *gojieba.Jieba
	// taught has a bit for each character whose words gojieba has been given.
	taught [unicode.MaxRune/64 + 1]atomic.Uint64
}

// openJieba starts gojieba with no words. It weighs an added word against the total, and an unknown
// character as the rarest word, of the dictionary that it starts with: two marks stand in for these.
func openJieba() (*gojieba.Jieba, error) {
	hmm, err := zstd.DecodeTo(nil, packedHMM)
	if err != nil {
		return nil, err
	}
	words := fmt.Sprintf("\x02 %d x\n\x03 %d x\n", leastFrequency, totalFrequency-leastFrequency)
	// Keyword extraction is not used, but an empty file for it aborts the process.
	contents := []string{words, string(hmm), "a 1\n", "a\n"}
	paths, done, err := asPipes(contents)
	if err != nil {
		if paths, done, err = asFiles(contents, os.TempDir(), os.Getenv("ProgramData"), os.Getenv("PUBLIC")); err != nil {
			return nil, err
		}
	}
	defer done()
	return gojieba.NewJieba(paths[0], paths[1], os.DevNull, paths[2], paths[3]), nil
}

// asPipes gives each content a path, since gojieba reads nothing else. Not even a killed
// process leaves these behind. It fails on a system without /dev/fd.
func asPipes(contents []string) (paths []string, done func(), _ error) {
	var pipes []*os.File
	done = func() {
		for _, r := range pipes {
			r.Close()
		}
	}
	for _, content := range contents {
		r, w, err := os.Pipe()
		if err != nil {
			done()
			return nil, nil, err
		}
		defer func() {
			go func() {
				_, _ = io.WriteString(w, content) // It fails only if nobody reads.
				w.Close()
			}()
		}()
		path := fmt.Sprint("/dev/fd/", r.Fd())
		paths, pipes = append(paths, path), append(pipes, r)
		// cppjieba would abort the process.
		trial, err := os.Open(path)
		if err != nil {
			done()
			return nil, nil, err
		}
		trial.Close()
	}
	return paths, done, nil
}

// asFiles writes the contents into the first of the folders that is named in ASCII, since cppjieba
// opens no other path on Windows, or else into the first. It clears what killed runs left there.
func asFiles(contents []string, folders ...string) (paths []string, done func(), _ error) {
	const pattern = "suoxie-dictionary-*"
	var ascii string
	for _, folder := range folders {
		if len(folder) == utf8.RuneCountInString(folder) {
			ascii = cmp.Or(ascii, folder)
		}
	}
	parent := cmp.Or(ascii, folders[0])
	left, _ := filepath.Glob(filepath.Join(parent, pattern))
	for _, dir := range left {
		if info, err := os.Lstat(dir); err == nil && time.Since(info.ModTime()) > time.Hour {
			os.RemoveAll(dir)
		}
	}
	dir, err := os.MkdirTemp(parent, pattern)
	if err != nil {
		return nil, nil, err
	}
	done = func() { os.RemoveAll(dir) }
	for i, content := range contents {
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i)))
		if err := os.WriteFile(paths[i], []byte(content), 0o600); err != nil {
			done()
			return nil, nil, err
		}
	}
	return paths, done, nil
}

// teach gives gojieba the dictionary's words that start with r, unless it has them.
func (s *Segmenter) teach(r rune) {
	cell, bit := &s.taught[r/64], uint64(1)<<(r%64)
	if cell.Load()&bit != 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cell.Load()&bit != 0 || s.jieba == nil {
		return
	}
	for _, lines := range s.words.byFirst[r] {
		for line := range strings.Lines(lines) {
			word, rest, _ := strings.Cut(line, " ")
			if _, replaced := s.words.user[word]; !replaced {
				frequency, tag := parseEntry(rest)
				s.jieba.AddWordEx(word, frequency, tag)
			}
		}
	}
	cell.Or(bit)
}

// acquire keeps gojieba alive and unchanged until e.mu.RUnlock.
func (e *engine) acquire() {
	e.mu.RLock()
	if e.jieba == nil {
		e.mu.RUnlock()
		panic("segment: Segmenter used after Close")
	}
}

// Close frees gojieba's memory. Cutting text afterwards panics.
func (s *Segmenter) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jieba != nil {
		s.jieba.Free()
		s.jieba = nil
		libc.ReturnFreedMemory()
	}
}
