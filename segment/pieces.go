package segment

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"

	"github.com/yanyiwu/gojieba"
)

// A piece is a window's characters from first to last, whose cut does not depend on their neighbours.
type piece struct {
	first, last int
	hash        uint64
	cached      uint64
}

func (w *window) textOf(p piece) string { return w.text[w.starts[p.first]:w.starts[p.last+1]] }

// A step is what gojieba is asked for.
type step uint64

const (
	known   step = iota + 1 // dictionary words alone
	guessed                 // unknown words too, by its HMM
)

// A cutCache remembers the latest pieces. An entry is a piece's hash, but for its low
// joinBits, which say for each character whether it is joined to the next.
type cutCache [1 << cacheBits]atomic.Uint64

const (
	cacheBits = 21
	joinBits  = 12
	joinMask  = 1<<joinBits - 1
)

func (c *cutCache) entry(p *piece) *atomic.Uint64 { return &c[p.hash%uint64(len(c))] }

func (p *piece) fitsCache() bool { return p.last-p.first <= joinBits }

const (
	// batchBytes is about how much text one call into gojieba takes. Less pays
	// for more calls, and more makes cppjieba's tables outgrow the processor's cache.
	batchBytes = 512
	// separator parts the pieces of a batch. cppjieba starts afresh after it, so not even
	// a tie, which rounding decides, depends on which pieces were in the cache.
	separator = '\n'
)

// resolve joins the characters of the window's pieces into words.
func (s *Segmenter) resolve(w *window, by step) {
	w.split()
	for i, p := range w.pieces {
		// Each step has its own entry for a text.
		w.pieces[i].hash = maphash.String(s.words.seed, w.textOf(p)) + uint64(by)<<joinBits
	}
	// In a loop of their own, these reads from memory do not wait for each other.
	for i := range w.pieces {
		w.pieces[i].cached = s.cache.entry(&w.pieces[i]).Load()
	}
	for _, p := range w.pieces {
		if p.cached&^joinMask == p.hash&^joinMask {
			for i := range p.last - p.first {
				w.joined[p.first+i] = p.cached>>i&1 != 0
			}
			continue
		}
		for _, r := range w.runes[p.first : p.last+1] {
			s.teach(r)
		}
		w.missed = append(w.missed, p)
		w.batch = append(append(w.batch, hideSpaces(w.textOf(p))...), separator)
		if len(w.batch) >= batchBytes {
			s.ask(w, by)
		}
	}
	if len(w.missed) > 0 {
		s.ask(w, by)
	}
}

// ask has gojieba cut the missed pieces, and caches its answers.
func (s *Segmenter) ask(w *window, by step) {
	s.acquire()
	defer s.mu.RUnlock()
	// Tokenize returns offsets; Cut and Tag allocate each word twice over.
	words := s.jieba.Tokenize(unsafe.String(&w.batch[0], len(w.batch)), gojieba.DefaultMode, by == guessed)
	for _, p := range w.missed {
		entry := p.hash &^ joinMask
		for i := p.first; i <= p.last; i, words = i+1, words[1:] {
			banned := by == guessed && s.words.user[words[0].Str].banned
			for range utf8.RuneCountInString(words[0].Str) - 1 {
				if !banned {
					w.joined[i] = true
					entry |= 1 << (i - p.first)
				}
				i++
			}
		}
		words = words[1:] // the separator
		if p.fitsCache() {
			s.cache.entry(&p).Store(entry)
		}
	}
	w.missed, w.batch = w.missed[:0], w.batch[:0]
}

// hideSpaces lets a user's word hold spaces, at which cppjieba would cut.
func hideSpaces(text string) string { return strings.ReplaceAll(text, " ", "\x01") }
