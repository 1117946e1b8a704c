package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// A charset is an encoding that Chinese text comes in.
type charset struct {
	name     string
	encoding encoding.Encoding
	bom      string
	// replacement spells U+FFFD, which a decoder also writes for bad bytes.
	replacement string
	// labels are its names in the WHATWG index and in other tools.
	labels []string
}

var (
	charsetUTF8 = &charset{"UTF-8", unicode.UTF8, "\xef\xbb\xbf", "\xef\xbf\xbd", []string{"utf-8", "utf-8-sig"}}
	charsets    = []*charset{
		charsetUTF8,
		{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "\xff\xfe", "\xfd\xff", []string{"utf-16le", "utf16", "utf16le"}},
		{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "\xfe\xff", "\xff\xfd", []string{"utf-16be", "utf16be"}},
		{"GB18030", simplifiedchinese.GB18030, "\x84\x31\x95\x33", "\x84\x31\xa4\x37", []string{"gb18030", "gb-18030", "gbk", "cp936"}},
		{"Big5", traditionalchinese.Big5, "", "", []string{"big5", "big-5", "big5hkscs", "cp950"}},
	}
)

// private returns the character for a code in GB18030's first two
// user-defined areas, or 0. x/text lacks them, and Sogou's files use them.
func (c *charset) private(code []byte) rune {
	if c.name != "GB18030" || len(code) != 2 || code[1] < 0xA1 || code[1] > 0xFE {
		return 0
	}
	switch row, cell := rune(code[0]), rune(code[1]-0xA1); {
	case 0xAA <= row && row <= 0xAF:
		return 0xE000 + (row-0xAA)*94 + cell
	case 0xF8 <= row && row <= 0xFE:
		return 0xE234 + (row-0xF8)*94 + cell
	}
	return 0
}

// CheckEncoding reports whether name is fit for Options.Encoding.
func CheckEncoding(name string) error {
	if name != "" && charsetNamed(name) == nil {
		return fmt.Errorf("unknown encoding %q: use utf-8, utf-16le, utf-16be, gbk, gb18030, big5 or big5-hkscs", name)
	}
	return nil
}

func charsetNamed(name string) *charset {
	name = strings.ToLower(name)
	if e, err := htmlindex.Get(name); err == nil {
		name, _ = htmlindex.Name(e)
	}
	name = strings.ReplaceAll(name, "_", "-")
	for _, c := range charsets {
		if slices.Contains(c.labels, name) {
			return c
		}
	}
	return nil
}

// detect returns the detector's verdict on a sample, or nil if it has none
// or names an encoding that is not Chinese.
func detect(sample []byte) *charset {
	if isUTF8(sample) {
		return charsetUTF8 // as the detector would say, a hundred times slower
	}
	// DetectBest breaks ties by which goroutine ends first.
	results, _ := chardet.NewTextDetector().DetectAll(sample)
	var best []*charset
	top := 10 // what any bytes that fit an encoding's ranges score
	for _, r := range results {
		if r.Charset == "UTF-8" && r.Confidence > 10 {
			return charsetUTF8 // Nine characters in ten are UTF-8.
		}
		// The single-byte scores rate the ASCII around the text, not the text.
		if slices.Contains([]string{"zh", "ja", "ko"}, r.Language) && r.Confidence >= max(top, 11) {
			top = r.Confidence
			if c := charsetNamed(r.Charset); c != nil {
				best = append(best, c)
			}
		}
	}
	if len(best) != 1 {
		return nil
	}
	return best[0]
}

// choose settles the encoding from a sample and the one that the user named.
func choose(sample []byte, named *charset) (*charset, error) {
	if named == nil {
		// With no verdict, the first byte that is not UTF-8 stops the run.
		return cmp.Or(detect(sample), charsetUTF8), nil
	}
	// GBK and Big5 accept most of each other's bytes, so a wrong name would
	// give garbage and no error. On a long sample the detector does not err.
	if nonASCII(sample) > 500 {
		if found := detect(sample); found != nil && found != named {
			return nil, fmt.Errorf("%w: it is %s, not %s", ErrEncoding, found.name, named.name)
		}
	}
	return named, nil
}

func nonASCII(b []byte) (n int) {
	for _, c := range b {
		n += int(c >> 7)
	}
	return n
}

// isUTF8 is utf8.Valid for a sample, which may end inside a character.
func isUTF8(sample []byte) bool { return utf8.Valid(wholeRunes(sample)) }

func wholeRunes(b []byte) []byte {
	for i := len(b) - 1; i >= max(0, len(b)-utf8.UTFMax); i-- {
		if utf8.RuneStart(b[i]) {
			if !utf8.FullRune(b[i:]) {
				return b[:i]
			}
			break
		}
	}
	return b
}
