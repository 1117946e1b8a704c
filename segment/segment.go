package segment

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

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
	// As in jieba, a frequency of 0 says that it is no word.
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
	whole     sync.Once
	engine
}

// New loads the dictionary, in about a tenth of a second. Memory grows with the
// variety of the text that is cut, to about 130 MB. Lines of a user dictionary
// that cannot be used are left out; see [CheckUserDict].
func New(opts Options) (*Segmenter, error) {
	userWords, err := readUserDicts(opts.UserDicts, opts.UserDictText)
	if err != nil {
		return nil, err
	}
	s := &Segmenter{cache: new(cutCache), userMarks: map[rune]bool{}}
	var loading errgroup.Group
	loading.Go(func() (err error) { s.jieba, err = openJieba(); return err })
	loading.Go(func() (err error) { s.words, err = loadDictionary(); return err })
	if err := loading.Wait(); err != nil {
		return nil, fmt.Errorf("unpack the dictionary: %w", err)
	}
	last := map[string]userWord{}
	for _, w := range userWords {
		last[w.text] = w
	}
	for _, w := range userWords {
		if w.banned == last[w.text].banned { // gojieba cannot forget a word.
			s.add(w)
		}
	}
	for word, rate := range opts.Rates {
		frequency := int(min(rate, 1) * totalFrequency)
		if frequency > s.Frequency(word) && !s.words.user[word].banned && isPlainText(word) && word != "" {
			s.add(userWord{text: word, frequency: frequency})
		}
	}
	return s, nil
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
// be valid UTF-8 and no longer than an article. The first call loads every word.
func (s *Segmenter) BaselineTag(text string) int {
	s.whole.Do(func() {
		for first := range s.words.byFirst {
			s.teach(first)
		}
	})
	s.acquire()
	defer s.mu.RUnlock()
	// cppjieba reads a C string, so a NUL would silently end the text.
	return len(s.jieba.Tag(strings.ReplaceAll(text, "\x00", " ")))
}
