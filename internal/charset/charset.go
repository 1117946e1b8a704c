// Package charset reads Chinese text of any usual encoding as UTF-8.
package charset

import (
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

// A Charset is an encoding that Chinese text comes in.
type Charset struct {
	Name     string
	Encoding encoding.Encoding
	bom      string
	labels   []string // in the WHATWG index and in other tools
}

var (
	plain   = &Charset{"UTF-8", unicode.UTF8, "\xef\xbb\xbf", []string{"utf-8", "utf-8-sig"}}
	utf16LE = &Charset{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "\xff\xfe", []string{"utf-16le", "utf16", "utf16le"}}
	utf16BE = &Charset{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "\xfe\xff", []string{"utf-16be", "utf16be"}}
	gb18030 = &Charset{"GB18030", simplifiedchinese.GB18030, "\x84\x31\x95\x33", []string{"gb18030", "gb-18030", "gbk", "cp936"}}
	big5    = &Charset{"Big5", traditionalchinese.Big5, "", []string{"big5", "big-5", "big5hkscs", "cp950"}}
	all     = []*Charset{plain, utf16LE, utf16BE, gb18030, big5}
)

// Named returns the charset of that name, or nil for an empty name.
func Named(name string) (*Charset, error) {
	if name == "" {
		return nil, nil
	}
	label := strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if e, err := htmlindex.Get(name); err == nil {
		label, _ = htmlindex.Name(e)
	}
	for _, c := range all {
		if slices.Contains(c.labels, label) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("unknown encoding %q: use utf-8, utf-16le, utf-16be, gbk, gb18030, big5 or big5-hkscs", name)
}

// detect returns nil if the sample is too short to tell, or is not Chinese.
func detect(sample []byte) *Charset {
	if IsUTF8(sample) {
		return plain
	}
	// DetectBest would break ties at random, and rate the ASCII around the text as Latin-1.
	results, _ := chardet.NewTextDetector().DetectAll(sample)
	score := map[string]int{}
	for _, r := range results {
		score[r.Charset] = r.Confidence
	}
	const fits = 10 // what any bytes in an encoding's ranges score
	switch gb, b5 := score["GB18030"], score["Big5"]; {
	case score["UTF-8"] > fits:
		return plain
	case gb == b5, max(gb, b5) < max(fits+1, score["EUC-JP"], score["EUC-KR"], score["Shift_JIS"]):
		return nil
	case gb > b5:
		return gb18030
	}
	return big5
}

// IsUTF8 is utf8.Valid for a sample, which may end inside a character.
func IsUTF8(sample []byte) bool { return utf8.Valid(WholeRunes(sample)) }

// WholeRunes returns UTF-8 without the unfinished character at its end.
func WholeRunes(b []byte) []byte {
	for i := len(b) - 1; i >= max(0, len(b)-utf8.UTFMax); i-- {
		if utf8.RuneStart(b[i]) && !utf8.FullRune(b[i:]) {
			return b[:i]
		}
	}
	return b
}
