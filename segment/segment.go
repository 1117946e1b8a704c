package segment

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yanyiwu/gojieba"

	"github.com/suoxie/suoxie/segment/script"
)

// A Token is a word, a number or a single mark.
type Token struct {
	// Text is folded to Simplified. Tag is its part of speech; see Segmenter.Tag.
	Text, Tag string
	// Start and End are byte offsets in the original text.
	Start, End int
}

// Options configures a Segmenter. The zero value uses the built-in dictionary alone.
type Options struct {
	// UserDicts are files of extra words in either script, one a line, each
	// optionally followed by a frequency and a tag: "中研院 500 nt".
	UserDicts []string
	// UserDictText is the UTF-8 content of one more such file.
	UserDictText string
	// Rates gives folded words the share of running words that they are known
	// to have at least. A word that the dictionaries lack or think rarer is added.
	Rates map[string]float64
}

// A Segmenter cuts text into words. It is safe for concurrent use.
type Segmenter struct {
	words *dictionary
	// userMarks holds the characters of users' words that are not Han, letters or digits.
	userMarks map[rune]bool
	cache     *cutCache

	mu    sync.RWMutex // held for writing only by Close
	jieba *gojieba.Jieba
}

// New loads the dictionaries, which takes about half a second and 150 MB.
// It needs a writable temporary folder for that long.
func New(opts Options) (*Segmenter, error) {
	userWords, err := readUserDicts(opts.UserDicts, opts.UserDictText)
	if err != nil {
		return nil, err
	}
	jieba, words, err := loadEmbedded()
	if err != nil {
		return nil, err
	}
	s := &Segmenter{jieba: jieba, words: words, cache: new(cutCache)}
	for _, w := range userWords {
		s.add(w)
	}
	for word, rate := range opts.Rates {
		frequency := int(min(rate, 1) * float64(words.total))
		if frequency > s.Frequency(word) && isPlainText(word) && word != "" {
			s.add(userWord{text: word, frequency: frequency})
		}
	}
	return s, nil
}

// Close frees gojieba's memory. Cutting text afterwards panics.
func (s *Segmenter) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jieba != nil {
		s.jieba.Free()
		s.jieba = nil
		returnFreedMemory()
	}
}

// acquire keeps gojieba alive until s.mu.RUnlock; it has no such guard itself.
func (s *Segmenter) acquire() {
	s.mu.RLock()
	if s.jieba == nil {
		s.mu.RUnlock()
		panic("segment: Segmenter used after Close")
	}
}

// Tokens cuts and tags text. The tokens tile it, whatever bytes it holds.
func (s *Segmenter) Tokens(text string) []Token {
	folded := script.Fold(text)
	ends := s.Cut(folded, make([]uint32, 0, len(folded)/4+1))
	tokens := make([]Token, len(ends))
	from, start := 0, 0
	for i, to := range ends {
		word := folded[from:to]
		end := start
		for range word {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		tokens[i] = Token{Text: word, Tag: s.Tag(word), Start: start, End: end}
		from, start = int(to), end
	}
	return tokens
}

// Tag returns a folded word's part of speech in jieba's tag set. Of the words
// that the dictionary lacks, a number is "m", one with Latin letters is "eng",
// and the rest are "x": unknown Han words as well as punctuation.
func (s *Segmenter) Tag(word string) string {
	if _, tag := s.words.find(word); tag != "" {
		return tag
	}
	tag := "x"
	for i := range len(word) {
		if isLetter(word[i]) {
			return "eng"
		}
		if isDigit(word[i]) {
			tag = "m"
		}
	}
	return tag
}

// Frequency returns a folded word's count in the dictionary, or 0 if it is absent.
func (s *Segmenter) Frequency(word string) int {
	frequency, _ := s.words.find(word)
	return frequency
}

// Parts returns the likeliest split of a folded word into shorter words:
// 全国 and 人大 for 全国人大. A single character is its own only part.
func (s *Segmenter) Parts(word string) []string {
	parts, _ := s.words.split(word)
	return parts
}

// BaselineTag runs gojieba's own Tag over text, as it is, and returns the
// number of words. It is the yardstick of the speed benchmarks. The text must
// be valid UTF-8 and no longer than an article.
func (s *Segmenter) BaselineTag(text string) int {
	s.acquire()
	defer s.mu.RUnlock()
	// cppjieba reads a C string, so a NUL would silently end the text.
	return len(s.jieba.Tag(strings.ReplaceAll(text, "\x00", " ")))
}
