package script

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
)

// A Region is a standard for the characters that have several Traditional forms.
type Region int

// The regions.
const (
	Press    Region = iota // 台灣衛生: Taiwan's forms with 台 for 臺, which both regions read and type
	Taiwan                 // 臺灣衛生
	HongKong               // 台灣衞生
)

// ToTraditional writes Simplified text in Traditional characters, by phrase where a character
// has several: 发文 becomes 發文, and 理发 理髮. It changes no word for a region's own
// (软件 is 軟件, not 軟體), so the result has as many runes as s.
func ToTraditional(s string, region Region) string {
	s = traditional().convert(s)
	switch region {
	case Taiwan:
		return taiwan().convert(s)
	case HongKong:
		return hongKong().convert(s)
	}
	return strings.ReplaceAll(taiwan().convert(s), "臺", "台")
}

// ToSimplified is [Fold] for display: it keeps the characters that Simplified Chinese
// keeps in a phrase, as in 乾隆.
func ToSimplified(s string) string { return simplified().convertOr(s, FoldRune) }

// Spellings returns the distinct ways to type s, which may be in either script:
// in Simplified characters first, and then in those of each region.
func Spellings(s string) []string {
	all := []string{ToSimplified(s)}
	for _, region := range []Region{Press, Taiwan, HongKong} {
		if spelt := ToTraditional(all[0], region); !slices.Contains(all, spelt) {
			all = append(all, spelt)
		}
	}
	return all
}

// SpellLike writes each character of s as model does, if model has it in any script. An
// abbreviation is too short to show which character is meant, but its full form does:
// 制程 is 製程 beside 製造流程.
func SpellLike(s, model string) string {
	return strings.Map(func(r rune) rune {
		if !strings.ContainsRune(model, r) {
			for _, m := range model {
				if FoldRune(m) == FoldRune(r) {
					return m
				}
			}
		}
		return r
	}, s)
}

// Each of tables has a line for each phrase or character: it, a tab, and its conversion.
//
//go:embed tables
var tables embed.FS

var (
	traditional = loadOnce("traditional")
	simplified  = loadOnce("simplified")
	taiwan      = loadOnce("taiwan")
	hongKong    = loadOnce("hongkong")
)

type table struct {
	to map[string]string
	// longest is the most bytes in a phrase that starts with the rune.
	longest map[rune]int
}

func loadOnce(name string) func() table {
	return sync.OnceValue(func() table {
		data, err := tables.ReadFile("tables/" + name + ".zst")
		if err == nil {
			data, err = zstd.DecodeTo(nil, data)
		}
		if err != nil {
			panic(err) // the file is part of the program
		}
		text := string(data)
		t := table{make(map[string]string, strings.Count(text, "\n")), map[rune]int{}}
		for line := range strings.Lines(text) {
			from, to, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			first, _ := utf8.DecodeRuneInString(from)
			t.to[from], t.longest[first] = to, max(t.longest[first], len(from))
		}
		return t
	})
}

func (t table) convert(s string) string { return t.convertOr(s, func(r rune) rune { return r }) }

// convertOr takes the longest phrase at each place, as OpenCC does, and gives other runes to single.
func (t table) convertOr(s string, single func(rune) rune) string {
	var out strings.Builder
	out.Grow(len(s))
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if to, n := t.match(s[:min(len(s), t.longest[r])]); n > 0 {
			out.WriteString(to)
			size = n
		} else if to := single(r); to != r {
			out.WriteRune(to)
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// match returns the conversion and the length of the longest phrase that starts s.
func (t table) match(s string) (string, int) {
	for s != "" {
		if to, ok := t.to[s]; ok {
			return to, len(s)
		}
		_, size := utf8.DecodeLastRuneInString(s)
		s = s[:len(s)-size]
	}
	return "", 0
}
