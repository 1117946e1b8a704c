package define

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

var (
	// announcesFull matches the token that starts such words. The segmenter cuts 全/称为.
	announcesFull = regexp.MustCompile(`^(?:` + han.InFull + `|即|也就是|全)` + han.Copula + `$`)
	// glossLead is what may stand between an abbreviation and its full form.
	glossLead = regexp.MustCompile(`^(?:[` + han.OpeningBrackets + `]\s*(?:` + han.ForeignName + `[，,；;]\s*)?)?` +
		`(` + han.InFull + `|即|也就是)?` + han.Copula + `[\s:：` + han.OpeningQuotes + `]*`)
)

// glossAt reads a definition that gives the abbreviation first: 北大（北京大学）, 北大，全称北京大学.
func glossAt(s *text.Shard, tokens []uint32, at int) []Site {
	token := s.Text(&s.Words[tokens[at]])
	bracketed := isOpening(token)
	if at == 0 || !bracketed && !announcesFull.MatchString(token) {
		return nil
	}
	after := tokens[at:min(len(tokens), at+maxBracketTokens)]
	lead := glossLead.FindStringSubmatch(s.Spell(after))
	if lead[0] == "" {
		return nil
	}
	for rest := len(lead[0]); rest > 0; after = after[1:] {
		if rest -= len(s.Text(&s.Words[after[0]])); rest < 0 {
			return nil
		}
	}
	end := slices.IndexFunc(after, func(t uint32) bool { return s.Words[t].Tag == text.TagMark })
	if end < 1 || end > maxSiteWords || !strings.ContainsRune(han.ClosingBrackets+han.ClosingQuotes+"，,。；;", han.First(s.Text(&s.Words[after[end]]))) {
		return nil
	}
	site := Site{Cue: cueInFull, Words: siteWords(s, after[:end]), Enclosed: true}
	if lead[1] == "" {
		site.Cue = cueGlossed
	}
	short := glossedWord(s, tokens[:at], s.Spell(after[:end]), bracketed)
	if short == nil {
		return nil
	}
	if site.Short, site.ShortShape = s.Spell(short), term.ShapeOf(s, short); len(site.readings()) == 0 {
		return nil
	}
	return []Site{site}
}

// glossedWord returns the last tokens, if they are an acronym or a subsequence of the full form.
func glossedWord(s *text.Shard, tokens []uint32, full string, bracketed bool) (short []uint32) {
	between := han.ClosingQuotes + " "
	if !bracketed {
		between += "，,的"
	}
	for dropped := 0; dropped < 3 && len(tokens) > 0 && strings.Contains(between, s.Text(&s.Words[tokens[len(tokens)-1]])); dropped++ {
		tokens = tokens[:len(tokens)-1]
	}
	for start := len(tokens) - 1; start >= max(0, len(tokens)-3); start-- {
		spelled := s.Spell(tokens[start:])
		if han.IsAcronym(spelled) {
			return tokens[start:]
		}
		if isHanForm(spelled) && han.IsSubsequence(spelled, full) {
			short = tokens[start:]
		}
	}
	return short
}
