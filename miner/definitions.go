package miner

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/rounds"
)

const (
	openingBrackets = "(（[［【〔﹙﹝"
	closingBrackets = ")）]］】〕﹚﹞"
	openingQuotes   = "“‘「『\"'＂《〈"
	closingQuotes   = "”’」』\"'＂》〉"

	// maxDefinedLength bounds a defined full form, in characters. Titles of laws run long.
	maxDefinedLength = 40
	// maxSiteWords is how many words before a definition may belong to its full form.
	maxSiteWords = 16
	// maxBracketTokens is how long a bracket may be. It may spell the name in English first.
	maxBracketTokens = 48
)

// A cue is the way a text introduces an abbreviation.
type cue uint8

const (
	cueBrackets  cue = iota // 北京大学（北大）
	cueSpelled              // 世界卫生组织（World Health Organization, WHO）
	cueCalled               // 北京大学（简称北大）
	cueHereafter            // 北京大学（以下简称北大）
	cueInline               // 北京大学，简称北大
)

// A site is a place where a text may define an abbreviation.
type site struct {
	Short      string
	ShortShape Shape
	Cue        cue
	// Titled says that the short form stands in book-title marks: 《办法》.
	Titled bool
	// Words lead up to the definition. The full form is some tail of them, or all if Enclosed.
	Words    []siteWord
	Enclosed bool
	Docs     uint32
}

type siteWord struct {
	Text       string
	Tag        tag
	Role       role
	Commonness uint8
	Parts      uint32
}

func (s *site) key() uint64 {
	key := mix(hashText(s.Short)) + uint64(s.Cue)<<2 + uint64(count(s.Titled)<<1+count(s.Enclosed))
	key = mix(key) + uint64(s.ShortShape.Tokens)<<8 + uint64(s.ShortShape.Length)
	for _, w := range s.Words {
		key = mix(key) + hashText(w.Text)
	}
	return mix(key)
}

// findDefinitions collects the sites. It has no frequency floor: a definition counts when seen once.
var findDefinitions = rounds.Round[shard, noPlan, site]{
	Name: "definitions",
	Counter: func(*noPlan) func(*shard, *rounds.Tally[site]) {
		return func(s *shard, into *rounds.Tally[site]) {
			opens := make([]bool, len(s.Words))
			for i := range s.Words {
				text := s.text(&s.Words[i])
				opens[i] = strings.ContainsRune(openingBrackets, firstRune(text)) || strings.Contains(text, "称")
			}
			for i := range s.Articles {
				tokens := s.tokens(&s.Articles[i])
				var seen rounds.Index
				for at, t := range tokens {
					if !opens[t] {
						continue
					}
					for _, found := range s.sitesAt(tokens, at) {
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
	Merge:      func(into, from *site) { into.Docs += from.Docs },
	Referenced: func(s *site) int { return 32 * len(s.Words) },
}

const (
	hereafter = `(?:以下|下文|下面|后文|本文|文中|下)[中均都，,]?`
	called    = `(?:简称|略称|缩写)`
	quoted    = `[` + openingQuotes + `]+[^` + closingQuotes + `]{1,24}[` + closingQuotes + `]+`
	bare      = `[\p{Han}A-Za-z0-9][\p{Han}A-Za-z0-9&+.\-]{0,15}`
	names     = `(?:为|作|做)?[\s\p{Zs}:：]*((?:` + quoted + `|` + bare + `)(?:\s*[或、和/,，者]*\s*` + quoted + `)*)`
)

var (
	calledInBrackets = regexp.MustCompile(`(?:(` + hereafter + `)(?:` + called + `|称)|` + called + `)` + names + `\s*(?:$|[，,;；、。])`)
	calledInline     = regexp.MustCompile(`^(?:` + hereafter + `)?(?:` + called + `|称)` + names + `(?:$|[^\p{Han}A-Za-z0-9 ]|[是的在])`)
	inlineLead       = regexp.MustCompile(`(?:[，,]\s*)?(?:(?:以下|下文|通常|一般|英文|中文|常|又|也|可|被)*` + called + `|[，,]\s*(?:以下|下文|下)称)$`)
	alternatives     = regexp.MustCompile(quoted + `|` + bare)
	spelledOut       = regexp.MustCompile(`^[A-Za-z][A-Za-z&'’.,\- ]+ [A-Za-z]+\s*[，,;；]\s*([A-Za-z0-9&\-]+)$`)
)

// sitesAt reads the definition that the token, an opening bracket or a word with 称, may start.
func (s *shard) sitesAt(tokens []uint32, at int) []site {
	var sites []site
	end := at
	if strings.ContainsRune(openingBrackets, firstRune(s.text(&s.Words[tokens[at]]))) {
		sites = readBrackets(s.bracketed(tokens[at+1:]))
	} else {
		sites, end = s.readInline(tokens, at)
	}
	if len(sites) == 0 {
		return nil
	}
	words, enclosed := s.wordsBefore(tokens[:end])
	if len(words) == 0 {
		return nil
	}
	for i := range sites {
		sites[i].Words, sites[i].Enclosed = words, enclosed
		sites[i].ShortShape = s.shapeOf(sites[i].Short, tokens[at:min(len(tokens), at+maxBracketTokens)])
	}
	return slices.DeleteFunc(sites, func(found site) bool { return len(found.readings()) == 0 })
}

// shapeOf returns the shape of the first run of tokens that spells a text, or the zero shape.
func (s *shard) shapeOf(text string, tokens []uint32) Shape {
	for start := range tokens {
		rest, found := text, true
		for end := start; end < len(tokens) && found; end++ {
			if rest, found = strings.CutPrefix(rest, s.text(&s.Words[tokens[end]])); rest == "" {
				return s.shape(tokens[start : end+1])
			}
		}
	}
	return Shape{}
}

// bracketed returns the text up to the next closing bracket, if that is near.
func (s *shard) bracketed(tokens []uint32) string {
	for i, t := range tokens[:min(len(tokens), maxBracketTokens)] {
		if w := &s.Words[t]; w.Tag == tagMark && strings.ContainsRune(closingBrackets, firstRune(s.text(w))) {
			return strings.TrimSpace(s.spell(tokens[:i]))
		}
	}
	return ""
}

func readBrackets(inside string) []site {
	if strings.ContainsAny(inside, "称缩") {
		if match := calledInBrackets.FindStringSubmatch(inside); match != nil {
			if match[1] != "" {
				return namedSites(match[2], cueHereafter)
			}
			return namedSites(match[2], cueCalled)
		}
	}
	if isLatin(firstRune(inside)) {
		if match := spelledOut.FindStringSubmatch(inside); match != nil && isAcronym(match[1]) {
			return []site{{Short: match[1], Cue: cueSpelled}}
		}
	}
	short := strings.TrimFunc(inside, isQuote)
	if isAcronym(short) || isHanForm(short) && utf8.RuneCountInString(short) <= maxShortLength {
		return []site{{Short: short, Cue: cueBrackets}}
	}
	return nil
}

// readInline reads a definition outside brackets, and returns the token before which its full form ends.
func (s *shard) readInline(tokens []uint32, at int) ([]site, int) {
	from := max(0, at-5)
	before, cueWord := s.spell(tokens[from:at]), s.text(&s.Words[tokens[at]])
	head, tail, _ := strings.Cut(cueWord, "称")
	if last := lastRune(before + head); last != '简' && last != '略' && last != '下' && last != '文' {
		return nil, 0
	}
	lead := inlineLead.FindString(before + head + "称")
	match := calledInline.FindStringSubmatch("称" + tail + s.spell(tokens[at+1:min(len(tokens), at+24)]))
	if lead == "" || match == nil {
		return nil, 0
	}
	end := at
	for rest := len(lead) - len(head+"称"); rest > 0; end-- {
		rest -= len(s.text(&s.Words[tokens[end-1]]))
	}
	return namedSites(match[1], cueInline), end
}

// namedSites makes a site of each name in “甲”或“乙”.
func namedSites(list string, c cue) []site {
	var sites []site
	for i, name := range alternatives.FindAllString(list, -1) {
		short := strings.TrimSpace(strings.TrimFunc(name, isQuote))
		shorts := []string{short}
		if short == name {
			if i > 0 {
				continue // the word between two names
			}
			shorts = strings.Split(short, "或")
		}
		for _, short := range shorts {
			if isAcronym(short) || isHanForm(short) {
				sites = append(sites, site{Short: short, Cue: c, Titled: strings.ContainsAny(name, "《〈")})
			}
		}
	}
	return sites
}

func isQuote(r rune) bool { return strings.ContainsRune(openingQuotes+closingQuotes, r) }

// isAcronym accepts IMF, G20 and IoT, but not a foreign name such as Dior.
func isAcronym(text string) bool {
	upper, lower := 0, 0
	for _, r := range text {
		switch {
		case isLatin(r) && unicode.IsUpper(r):
			upper++
		case isLatin(r):
			lower++
		case !isDigit(r) && r != '&' && r != '-':
			return false
		}
	}
	return len(text) >= 2 && len(text) <= 8 && upper > lower && isAlphanumeric(firstRune(text)) && isAlphanumeric(lastRune(text))
}

// isHanForm accepts Han characters, with any letters or digits among them.
func isHanForm(text string) bool {
	length := utf8.RuneCountInString(text)
	return length >= 2 && length <= 12 && strings.ContainsFunc(text, isHan) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !isHan(r) && !isAlphanumeric(r) })
}
