package segment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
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
	// banned is set by a frequency of 0.
	banned bool
}

func readUserDicts(paths []string, text string) ([]userWord, error) {
	for _, path := range paths {
		more, err := ReadUserDict(path)
		if err != nil {
			return nil, err
		}
		text += "\n" + more
	}
	words, _ := parseUserDict(text)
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

// CheckUserDict returns a fault for each line of a user dictionary's content that [New] leaves out.
func CheckUserDict(text string) []error {
	_, faults := parseUserDict(text)
	return faults
}

func parseUserDict(text string) (words []userWord, faults []error) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if word, err := parseUserWord(line); err != nil {
			faults = append(faults, fmt.Errorf("line %d: %w", i+1, err))
		} else if word.text != "" {
			words = append(words, word)
		}
	}
	return words, faults
}

// isPlainText reports whether cppjieba can take s in a word.
func isPlainText(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && r != '\t' })
}

var (
	cellBreak = regexp.MustCompile(`\s*[\t,，;；|][\s,，;；|]*`)
	comment   = regexp.MustCompile(`(?:^|\s)#.*`)
	invisible = strings.NewReplacer(`"`, "", "\uFEFF", "", "\u200B", "", "\u3000", " ", "\u00A0", " ")
	// jiebaLine is "word [frequency] [tag]". A word in capitals is a tag only if it is as short as one.
	jiebaLine = regexp.MustCompile(`^([^\t]+?)(?:\s+(\d+(?:\.\d+)?))?(?:\s+([a-z]+\d?|[A-Z][A-Za-z]?))?$`)
	// hanLPLine is "word tag frequency", with more tags and frequencies perhaps.
	hanLPLine = regexp.MustCompile(`^([^\t]*[^\x00-\x7F])\s+([a-zA-Z]+\d?)((?:\s+\d+)(?:\s+[a-zA-Z]+\d?\s+\d+)*)$`)
	// mistyped is a Chinese word and what was meant as its frequency.
	mistyped = regexp.MustCompile(`^[^A-Za-z]+[\s,;|][-\d]\S*$`)
)

// parseUserWord reads a line of jieba's or HanLP's, parted as an editor or a
// spreadsheet parts it. A blank line or a # comment has no word.
func parseUserWord(line string) (userWord, error) {
	if !isPlainText(line) {
		return userWord{}, errors.New("not plain text; save the file as UTF-8")
	}
	line = strings.TrimSpace(invisible.Replace(script.Fold(line)))
	if strings.Contains(line, "#") {
		line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
	}
	cells := strings.TrimSpace(cellBreak.ReplaceAllString(line, "\t"))
	if cells == "" {
		return userWord{}, nil
	}
	m := hanLPLine.FindStringSubmatch(cells)
	if m != nil {
		m[2], m[3] = m[3], m[2]
	} else if m = jiebaLine.FindStringSubmatch(cells); m == nil {
		m = jiebaLine.FindStringSubmatch(line) // The comma is part of the word.
	}
	if m == nil || mistyped.MatchString(m[1]) {
		return userWord{}, fmt.Errorf("%.40q is not a word with an optional frequency and tag, as in \"中研院 500 nt\"", line)
	}
	if utf8.RuneCountInString(m[1]) > maxWordRunes {
		return userWord{}, fmt.Errorf("a word of more than %d characters; write one word a line", maxWordRunes)
	}
	sum := 0.0
	for field := range strings.FieldsSeq(m[2]) {
		if number, err := strconv.ParseFloat(field, 64); err == nil && isDigit(field[0]) {
			sum += number
		}
	}
	return userWord{text: m[1], frequency: int(min(math.Ceil(sum), math.MaxInt32)), tag: strings.ToLower(m[3]), banned: m[2] != "" && sum == 0}, nil
}

// add teaches the segmenter a word. gojieba takes no lock for this, so only New may call it.
func (s *Segmenter) add(w userWord) {
	if w.banned {
		s.words.user[w.text] = userWord{banned: true}
		return
	}
	frequency, tag := s.words.find(w.text)
	w.tag = cmp.Or(w.tag, tag, "n")
	if w.frequency == 0 {
		// cppjieba's default, the median, often loses to the word's own parts.
		_, chance := s.words.split(w.text)
		w.frequency = max(frequency, int(chance*totalFrequency)+1, minUserFrequency)
	}
	s.jieba.AddWordEx(hideSpaces(w.text), w.frequency, w.tag)
	s.words.user[w.text] = w
	s.words.bonds.add(w.text)
	for _, r := range w.text {
		if !isWordRune(r) {
			s.userMarks[r] = true
		}
	}
}
