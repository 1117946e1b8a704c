package segment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/suoxie/suoxie/segment/script"
)

// maxWordRunes is well above the longest name, and below cppjieba's own limit.
const maxWordRunes = 100

// A userWord is one line of a user's dictionary. Its frequency and tag may be unset.
type userWord struct {
	text      string
	frequency int
	tag       string
}

func readUserDicts(paths []string) ([]userWord, error) {
	var words []userWord
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("user dictionary: %w", err)
		}
		data, _, err = transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), data)
		if err != nil {
			return nil, fmt.Errorf("user dictionary %s: %w", path, err)
		}
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
		for i, line := range lines {
			word, err := parseUserWord(line)
			if err != nil {
				return nil, fmt.Errorf("user dictionary %s:%d: %w", path, i+1, err)
			}
			if word.text != "" {
				words = append(words, word)
			}
		}
	}
	return words, nil
}

// parseUserWord reads "word [frequency] [tag]", parted as an editor or a
// spreadsheet parts them. A blank line or a # comment has no word.
func parseUserWord(line string) (userWord, error) {
	if strings.ContainsFunc(line, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && r != '\t' }) {
		return userWord{}, errors.New("not UTF-8 text; save the file as UTF-8")
	}
	fields := strings.FieldsFunc(script.Fold(line), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",，;；|\"\uFEFF\u200B", r)
	})
	if len(fields) == 0 || fields[0][0] == '#' {
		return userWord{}, nil
	}
	word := userWord{text: fields[0]}
	if utf8.RuneCountInString(word.text) > maxWordRunes {
		return userWord{}, fmt.Errorf("a word of more than %d characters; write one word a line", maxWordRunes)
	}
	for _, field := range fields[1:] {
		number, err := strconv.ParseFloat(field, 64)
		switch {
		case field[0] == '#':
			return word, nil
		case err == nil && isDigit(field[0]) && word.frequency == 0:
			word.frequency = int(min(math.Ceil(number), math.MaxInt32))
		case word.tag == "" && !strings.ContainsFunc(field, func(r rune) bool { return r >= utf8.RuneSelf || !isLetter(byte(r)) }):
			word.tag = strings.ToLower(field)
		default:
			return userWord{}, fmt.Errorf("unexpected %.20q; write one word a line, then an optional frequency and tag, as in \"中研院 500 nt\"", field)
		}
	}
	return word, nil
}

// add teaches the segmenter a word. gojieba takes no lock for this, so only New may call it.
func (s *Segmenter) add(w userWord) {
	frequency, tag := s.words.find(w.text)
	w.tag = cmp.Or(w.tag, tag, "n")
	if w.frequency == 0 {
		w.frequency = max(frequency, s.words.frequencyToStayWhole(w.text))
	}
	s.jieba.AddWordEx(w.text, w.frequency, w.tag)
	if s.words.user == nil {
		s.words.user = map[string]userWord{}
	}
	s.words.user[w.text] = w
	for _, r := range w.text {
		if !isWordRune(r) {
			if s.userMarks == nil {
				s.userMarks = map[rune]bool{}
			}
			s.userMarks[r] = true
		}
	}
}

// frequencyToStayWhole returns a frequency at which word beats its likeliest
// split into other words. cppjieba's default, the median, often does not.
func (d *dictionary) frequencyToStayWhole(word string) int {
	const floor = 10                     // a little above most of the dictionary, to win against overlapping words
	best := make([]float64, len(word)+1) // the probability of the likeliest split of each prefix
	best[0] = 1
	for start := range word {
		for i, r := range word[start:] {
			end := start + i + utf8.RuneLen(r)
			frequency, _ := d.find(word[start:end])
			if i == 0 {
				frequency = max(frequency, 2) // what cppjieba gives an unknown character
			}
			best[end] = max(best[end], best[start]*float64(frequency)/float64(d.total))
		}
	}
	return max(floor, int(best[len(word)]*float64(d.total))+1)
}
