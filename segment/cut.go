package segment

import (
	"sync"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

// windowRunes bounds the text that is cut at once, since cppjieba needs about 400 bytes
// of memory for each character. A window ends at a mark if it has one.
const windowRunes = 4096

// A window is a stretch of text that is being cut.
type window struct {
	text string
	// runes holds 0 for each character that is in no word. starts has one more offset, the end.
	runes  []rune
	starts []uint32
	// bound says that a character must be cut together with the next, and joined that one word holds both.
	bound, joined []bool

	pieces, missed []piece
	batch          []byte
}

var windows = sync.Pool{New: func() any { return new(window) }}

// Cut appends to ends the end offset of each token of folded, which
// script.Fold has made and which is under 4 GB. The tokens tile the text.
// It is the fast path: Tokens is Cut with tags and original offsets.
//
// gojieba finds the likeliest dictionary words, and then guesses at unknown words among the
// characters that are left single. Cut asks for the two steps apart, and in the smallest pieces
// that give the same answer. Such pieces recur, so most answers come from a cache.
func (s *Segmenter) Cut(folded string, ends []uint32) []uint32 {
	s.acquire()
	s.mu.RUnlock()
	w := windows.Get().(*window)
	defer windows.Put(w)

	for from := 0; from < len(folded); from = int(w.starts[len(w.runes)]) {
		s.fill(w, folded, from)
		s.words.bonds.mark(w.runes, w.bound)
		s.resolve(w, known)
		w.bindSingles()
		s.resolve(w, guessed)
		for i, joined := range w.joined {
			if !joined {
				ends = appendEnd(folded, int(w.starts[i+1]), ends)
			}
		}
	}
	w.text = ""
	return ends
}

// fill opens the window on text[from:]. Only the characters of words reach gojieba:
// punctuation upsets its guesses at unknown words, and it garbles NUL and invalid UTF-8.
func (s *Segmenter) fill(w *window, text string, from int) {
	runes, starts, afterMark := w.runes[:0], w.starts[:0], 0
	starts = append(starts, uint32(from))
	for from < len(text) && len(runes) < windowRunes {
		r, size := utf8.DecodeRuneInString(text[from:])
		if !s.inWords(r) {
			r, afterMark = 0, len(runes)+1
		}
		from += size
		runes, starts = append(runes, r), append(starts, uint32(from))
	}
	if from < len(text) && afterMark > 0 {
		runes, starts = runes[:afterMark], starts[:afterMark+1]
	}
	w.text, w.runes, w.starts = text, runes, starts
	w.bound = append(w.bound[:0], make([]bool, len(runes))...)
	w.joined = append(w.joined[:0], make([]bool, len(runes))...)
}

// split finds the pieces: two or more characters of words that are bound together.
func (w *window) split() {
	w.pieces = w.pieces[:0]
	first := 0
	for i, r := range w.runes {
		if w.bound[i] && r != 0 && w.runes[i+1] != 0 {
			continue
		}
		if i > first {
			w.pieces = append(w.pieces, piece{first: first, last: i})
		}
		first = i + 1
	}
}

// bindSingles binds the neighbours that are both words of one character.
func (w *window) bindSingles() {
	sinceJoin := 1
	for i, joined := range w.joined {
		if sinceJoin++; joined {
			sinceJoin = 0
		}
		if i > 0 {
			w.bound[i-1] = sinceJoin >= 3
		}
	}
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
	return han.Is(r)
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
