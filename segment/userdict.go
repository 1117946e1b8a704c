package segment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/charset"
	"github.com/suoxie/suoxie/segment/script"
)

// maxWordRunes is well above the longest name, and below cppjieba's own limit.
const maxWordRunes = 100

// minUserFrequency is a little above most of the dictionary, so that a user's
// word wins against the rare words that overlap it.
const minUserFrequency = 10

// A userWord is one line of a user's dictionary. Its frequency and tag may be unset.
type userWord struct {
	text      string
	frequency int
	tag       string
}

func readUserDicts(paths []string, text string) ([]userWord, error) {
	words, err := parseUserDict(nil, "text", text)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		text, err := ReadUserDict(path)
		if err != nil {
			return nil, err
		}
		if words, err = parseUserDict(words, path, text); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// ReadUserDict returns a user dictionary's content, in whatever encoding it was saved,
// as Options.UserDictText takes it.
func ReadUserDict(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("user dictionary: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(charset.NewReader(file, nil))
	if e, ok := errors.AsType[*charset.Error](err); ok {
		return "", fmt.Errorf("user dictionary %s:%d: %w; save it as UTF-8", path, e.Line, err)
	} else if err != nil {
		return "", fmt.Errorf("user dictionary: %w", err)
	}
	return string(data), nil
}

func parseUserDict(words []userWord, name, text string) ([]userWord, error) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		word, err := parseUserWord(line)
		if err != nil {
			return nil, fmt.Errorf("user dictionary %s:%d: %w", name, i+1, err)
		}
		if word.text != "" {
			words = append(words, word)
		}
	}
	return words, nil
}

// isPlainText reports whether cppjieba can take s in a word.
func isPlainText(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && r != '\t' })
}

// parseUserWord reads "word [frequency] [tag]", parted as an editor or a
// spreadsheet parts them. A blank line or a # comment has no word.
func parseUserWord(line string) (userWord, error) {
	if !isPlainText(line) {
		return userWord{}, errors.New("not plain text; save the file as UTF-8")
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
		// cppjieba's default, the median, often loses to the word's own parts.
		_, chance := s.words.split(w.text)
		w.frequency = max(frequency, int(chance*float64(s.words.total))+1, minUserFrequency)
	}
	s.jieba.AddWordEx(w.text, w.frequency, w.tag)
	if s.words.user == nil {
		s.words.user = map[string]userWord{}
	}
	s.words.user[w.text] = w
	s.words.bonds.add(w.text)
	for _, r := range w.text {
		if !isWordRune(r) {
			if s.userMarks == nil {
				s.userMarks = map[rune]bool{}
			}
			s.userMarks[r] = true
		}
	}
}
