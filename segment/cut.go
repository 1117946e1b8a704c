package segment

import (
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/yanyiwu/gojieba"
)

const (
	// batchBytes is about how much text one call into gojieba takes. Less pays
	// for more calls, and more makes cppjieba's tables outgrow the cache.
	batchBytes = 512
	// joiner parts the runs in a batch. No dictionary word holds it, and
	// cppjieba's HMM stops at ASCII.
	joiner = '\x01'
)

// maxRunBytes bounds a run without punctuation, since cppjieba needs about 400
// bytes of memory for each character. No clause is this long.
const maxRunBytes = 16 << 10

// A run is a stretch of word characters that gojieba must cut.
type run struct{ start, end int }

// A batch gathers runs for one call into gojieba.
type batch struct {
	text []byte
	runs []run
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// Cut appends to ends the end offset of each token of folded, which
// script.Fold has made and which is under 4 GB. The tokens tile the text.
// It is the fast path: Tokens is Cut with tags and original offsets.
func (s *Segmenter) Cut(folded string, ends []uint32) []uint32 {
	jieba := s.acquire()
	defer s.mu.RUnlock()
	b := batches.Get().(*batch)
	defer batches.Put(b)

	for from := 0; from < len(folded); {
		to := s.fill(b, folded, from)
		var words []gojieba.Word
		if len(b.runs) > 0 {
			// Tokenize returns offsets; Cut and Tag allocate each word twice over.
			words = jieba.Tokenize(unsafe.String(&b.text[0], len(b.text)), gojieba.DefaultMode, true)
		}
		for _, r := range b.runs {
			ends = cutPlain(folded, from, r.start, ends)
			for from = r.start; from < r.end; words = words[1:] {
				from += len(words[0].Str)
				ends = appendEnd(folded, from, ends)
			}
			words = words[1:] // the joiner
		}
		ends = cutPlain(folded, from, to, ends)
		from = to
	}
	return ends
}

// fill gathers the runs from text[from:] until b is full, and returns where it
// stopped. Only they reach gojieba: punctuation costs it time and upsets its
// guesses at unknown words, and it garbles NUL and invalid UTF-8.
func (s *Segmenter) fill(b *batch, text string, from int) int {
	b.text, b.runs = b.text[:0], b.runs[:0]
	for from < len(text) && len(b.text) < batchBytes {
		end, size := from, 0
		for end < len(text) && end-from < maxRunBytes {
			var r rune
			if r, size = utf8.DecodeRuneInString(text[end:]); !s.inWords(r) {
				break
			}
			end += size
		}
		if end == from {
			from += size
			continue
		}
		if _, first := utf8.DecodeRuneInString(text[from:]); end > from+first {
			b.text = append(append(b.text, text[from:end]...), joiner)
			b.runs = append(b.runs, run{from, end})
		}
		from = end
	}
	return from
}

// inWords reports whether r can be part of a dictionary word.
func (s *Segmenter) inWords(r rune) bool {
	return isWordRune(r) || s.userMarks[r]
}

func isWordRune(r rune) bool {
	switch {
	case r >= '一' && r <= '鿿':
		return true
	case r < utf8.RuneSelf:
		return isAlphanumeric(byte(r))
	case r >= 0xFF00 && r <= 0xFFFF, r < '々', r >= '〈' && r <= '】':
		return false // the usual punctuation, without a search
	}
	return unicode.Is(unicode.Han, r)
}

// cutPlain makes a token of each character of text[from:to].
func cutPlain(text string, from, to int, ends []uint32) []uint32 {
	for from < to {
		_, size := utf8.DecodeRuneInString(text[from:])
		from += size
		ends = appendEnd(text, from, ends)
	}
	return ends
}

// appendEnd ends a token at the given offset, unless that would split a run of
// letters and digits (4G, H7N9) or a decimal number.
func appendEnd(text string, at int, ends []uint32) []uint32 {
	if at < len(text) && text[at] < utf8.RuneSelf {
		before, after := text[at-1], text[at]
		if isAlphanumeric(before) && isAlphanumeric(after) ||
			after == '.' && isDigit(before) && at+1 < len(text) && isDigit(text[at+1]) ||
			before == '.' && isDigit(after) && at >= 2 && isDigit(text[at-2]) {
			return ends
		}
	}
	return append(ends, uint32(at))
}

func isDigit(c byte) bool        { return c-'0' < 10 }
func isLetter(c byte) bool       { return (c|0x20)-'a' < 26 }
func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }
