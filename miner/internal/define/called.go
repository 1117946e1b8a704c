package define

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

const (
	quoted = `[` + han.OpeningQuotes + `]+[^` + han.ClosingQuotes + `]{1,24}[` + han.ClosingQuotes + `]+`
	bare   = `[\p{Han}A-Za-z0-9][\p{Han}A-Za-z0-9&+.\-]{0,15}`
	names  = `(?:为|作|做)?[\s\p{Zs}:：]*((?:` + quoted + `|` + bare + `)(?:\s*[或、和/,，者]*\s*` + quoted + `)*)`
)

var (
	calledInBrackets = regexp.MustCompile(`(?:(` + han.Hereafter + `)(?:` + han.Called + `|称)|` + han.Called + `)` + names + `\s*(?:$|[，,;；、。])`)
	aliasInBrackets  = regexp.MustCompile(`^` + han.AlsoCalled + names + `\s*(?:$|[，,;；、。])`)
	cueEnd           = regexp.MustCompile(`称|缩写`)
	calledInline     = regexp.MustCompile(`^(?:` + han.Hereafter + `)?(?:` + han.Called + `|称)` + names + `(?:$|[^\p{Han}A-Za-z0-9 ]|[是的在])`)
	inlineLead       = regexp.MustCompile(`(?:[，,]\s*)?(?:(?:以下|下文|通常|一般|英文|中文|常|又|也|可|被)*` + han.Called + `|[，,]\s*(?:以下|下文|下)称|(` + han.AlsoCalled + `))$`)
	alternatives     = regexp.MustCompile(quoted + `|` + bare)
	spelledOut       = regexp.MustCompile(`^[A-Za-z][A-Za-z&'’.,\- ]+ [A-Za-z]+\s*[，,;；]\s*([A-Za-z0-9&\-]+)$`)
)

// sitesAt reads the definition that the token, an opening bracket or a word with 称, may start.
func sitesAt(s *text.Shard, tokens []uint32, at int) []Site {
	var sites []Site
	end := at
	if isOpening(s.Text(&s.Words[tokens[at]])) {
		sites = readBrackets(bracketed(s, tokens[at+1:]))
	} else {
		sites, end = readInline(s, tokens, at)
	}
	if len(sites) == 0 {
		return nil
	}
	words, enclosed := wordsBefore(s, tokens[:end])
	if len(words) == 0 {
		return nil
	}
	for i := range sites {
		sites[i].Words, sites[i].Enclosed = words, enclosed
		sites[i].ShortShape = shapeOf(s, sites[i].Short, tokens[at:min(len(tokens), at+maxBracketTokens)])
	}
	return slices.DeleteFunc(sites, func(found Site) bool { return len(found.readings()) == 0 })
}

// shapeOf returns the shape of the first run of tokens that spells a text, or the zero shape.
func shapeOf(s *text.Shard, key string, tokens []uint32) term.Shape {
	for start := range tokens {
		rest, found := key, true
		for end := start; end < len(tokens) && found; end++ {
			if rest, found = strings.CutPrefix(rest, s.Text(&s.Words[tokens[end]])); rest == "" {
				return term.ShapeOf(s, tokens[start:end+1])
			}
		}
	}
	return term.Shape{}
}

// bracketed returns the text up to the next closing bracket, if that is near.
func bracketed(s *text.Shard, tokens []uint32) string {
	for i, t := range tokens[:min(len(tokens), maxBracketTokens)] {
		if w := &s.Words[t]; w.Tag == text.TagMark && strings.ContainsRune(han.ClosingBrackets, han.First(s.Text(w))) {
			return strings.TrimSpace(s.Spell(tokens[:i]))
		}
	}
	return ""
}

func readBrackets(inside string) []Site {
	if strings.ContainsAny(inside, "称缩") {
		if match := calledInBrackets.FindStringSubmatch(inside); match != nil {
			if match[1] != "" {
				return namedSites(match[2], cueHereafter)
			}
			return namedSites(match[2], cueCalled)
		}
	}
	if strings.ContainsAny(inside, "称即") {
		if match := aliasInBrackets.FindStringSubmatch(inside); match != nil {
			return namedSites(match[1], cueAlias)
		}
	}
	if han.IsLatin(han.First(inside)) {
		if match := spelledOut.FindStringSubmatch(inside); match != nil && han.IsAcronym(match[1]) {
			return []Site{{Short: match[1], Cue: cueSpelled}}
		}
	}
	short := strings.TrimFunc(inside, isQuote)
	if han.IsAcronym(short) || isHanForm(short) && han.Length(short) <= term.MaxShortLength {
		return []Site{{Short: short, Cue: cueBrackets}}
	}
	return nil
}

// readInline reads a definition outside brackets, and returns the token before which its full form ends.
func readInline(s *text.Shard, tokens []uint32, at int) ([]Site, int) {
	from := max(0, at-5)
	before, cueWord := s.Spell(tokens[from:at]), s.Text(&s.Words[tokens[at]])
	span := cueEnd.FindStringIndex(cueWord)
	if span == nil {
		return nil, 0
	}
	head, tail := cueWord[:span[1]], cueWord[span[1]:]
	if said, found := strings.CutSuffix(before+head, "称"); found && !strings.ContainsRune("简略下文俗又通也亦统合并", han.Last(said)) {
		return nil, 0
	}
	lead := inlineLead.FindStringSubmatch(before + head)
	match := calledInline.FindStringSubmatch("称" + tail + s.Spell(tokens[at+1:min(len(tokens), at+24)]))
	if lead == nil || match == nil {
		return nil, 0
	}
	end := at
	for rest := len(lead[0]) - len(head); rest > 0; end-- {
		rest -= len(s.Text(&s.Words[tokens[end-1]]))
	}
	if lead[1] != "" {
		return namedSites(match[1], cueAlias), end
	}
	return namedSites(match[1], cueInline), end
}

// namedSites makes a site of each name in “甲”或“乙”.
func namedSites(list string, c Cue) []Site {
	var sites []Site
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
			if han.IsAcronym(short) || isHanForm(short) {
				sites = append(sites, Site{Short: short, Cue: c, Titled: strings.ContainsAny(name, "《〈")})
			}
		}
	}
	return sites
}

func isQuote(r rune) bool { return strings.ContainsRune(han.OpeningQuotes+han.ClosingQuotes, r) }

// isHanForm accepts Han characters, with any letters or digits among them.
func isHanForm(text string) bool {
	length := han.Length(text)
	return length >= 2 && length <= 12 && han.In(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !han.Is(r) && !han.IsAlphanumeric(r) })
}

func isOpening(token string) bool { return strings.ContainsRune(han.OpeningBrackets, han.First(token)) }
