package define

import (
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

const (
	// maxDefinedLength bounds a defined full form, in characters. Titles of laws run long.
	maxDefinedLength = 40
	// maxSiteWords is how many words before a definition may belong to its full form.
	maxSiteWords = 16
	// maxBracketTokens is how long a bracket may be. It may spell the name in English first.
	maxBracketTokens = 48
)

// A Cue is the way a text introduces an abbreviation.
type Cue uint8

const (
	cueBrackets  Cue = iota // 北京大学（北大）
	cueSpelled              // 世界卫生组织（World Health Organization, WHO）
	cueCalled               // 北京大学（简称北大）
	cueHereafter            // 北京大学（以下简称北大）
	cueInline               // 北京大学，简称北大
	cueAlias                // 北京大学（俗称北大）
	cueGlossed              // 北大（北京大学）
	cueInFull               // 北大，全称北京大学
)

// isSaid reports whether words announce the definition, and not only brackets.
func (c Cue) isSaid() bool { return c != cueBrackets && c != cueGlossed }

// kind takes 简称 alike inside and outside brackets, where it is too rare to learn from.
func (c Cue) kind() Cue {
	if c == cueInline {
		return cueCalled
	}
	return c
}

// A Site is a place where a text may define an abbreviation.
type Site struct {
	Short      string
	ShortShape term.Shape
	Cue        Cue
	// Titled says that the short form stands in book-title marks: 《办法》.
	Titled bool
	// Words lead up to the definition. The full form is some tail of them, or all if Enclosed.
	Words    []SiteWord
	Enclosed bool
	Docs     uint32
}

// A SiteWord is a word that may belong to a defined full form.
type SiteWord struct {
	Text       string
	Tag        text.Tag
	Role       text.Role
	Commonness uint8
	Parts      uint32
}

func (s *Site) key() uint64 {
	key := text.Mix(text.Hash(s.Short)) + uint64(s.Cue)<<2 + uint64(measure.Count(s.Titled)<<1+measure.Count(s.Enclosed))
	key = text.Mix(key) + uint64(s.ShortShape.Tokens)<<8 + uint64(s.ShortShape.Length)
	for _, w := range s.Words {
		key = text.Mix(key) + text.Hash(w.Text)
	}
	return text.Mix(key)
}

// findDefinitions collects the sites. It has no frequency floor: a definition counts when seen once.
var findDefinitions = rounds.Round[text.Shard, text.NoPlan, Site]{
	Name: "definitions", Light: true,
	Counter: func(*text.NoPlan) func(*text.Shard, *rounds.Tally[Site]) {
		return func(s *text.Shard, into *rounds.Tally[Site]) {
			opens := make([]bool, len(s.Words))
			for i := range s.Words {
				word := s.Text(&s.Words[i])
				opens[i] = isOpening(word) || strings.ContainsAny(word, "称即全缩也") && (cueEnd.MatchString(word) || announcesFull.MatchString(word))
			}
			for i := range s.Articles {
				tokens := s.TokensOf(&s.Articles[i])
				var seen rounds.Index
				for at, t := range tokens {
					if !opens[t] {
						continue
					}
					for _, found := range append(sitesAt(s, tokens, at), glossAt(s, tokens, at)...) {
						if once := seen.At(found.key()); *once == 0 {
							*once = 1
							row, _ := into.At(found.key())
							found.Docs = row.Docs + 1
							*row = found
						}
					}
				}
			}
		}
	},
	Merge:      func(into, from *Site) { into.Docs += from.Docs },
	Referenced: func(s *Site) int { return 32 * len(s.Words) },
}
