package usage

import (
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

// describeUsage reads the text character by character, to see the forms inside other words too.
var describeUsage = rounds.Round[text.Shard, Plan, Usage]{
	Name: "examples",
	Counter: func(plan *Plan) func(*text.Shard, *rounds.Tally[Usage]) {
		c := &usageCounter{plan: plan, seen: make([]sighting, len(plan.Wants)), met: map[meeting]bool{}}
		return func(s *text.Shard, into *rounds.Tally[Usage]) {
			c.open(s, into)
			for i := range s.Articles {
				c.count(&s.Articles[i])
			}
		}
	},
	Merge: (*Usage).merge,
	Referenced: func(u *Usage) int {
		return 8*len(u.Fingerprints) + 32*len(u.Spellings) + 40*len(u.Periods) + 300*len(u.Examples) + 500*len(u.Contexts) +
			200*len(u.Topics) + 64*len(u.Neighbours)
	},
}

type usageCounter struct {
	plan       *Plan
	shard      *text.Shard
	into       *rounds.Tally[Usage]
	seen       []sighting // by form
	acronyms   []uint32   // by the shard's word, as in plan.Acronyms
	features   []uint32   // by the shard's word, its feature in a topic or 0
	number     uint32     // of the current article
	background lots

	// Of the current article:
	article  *text.Article
	period   Period
	chars    []character
	matches  []term.Mention // by character, not by token
	words    []uint32       // the forms that stand as words
	tokens   []segment.Token
	modified []uint32 // the forms whose modifiers are noted
	met      map[meeting]bool
}

// A sighting says when a form was last met.
type sighting struct {
	// The last article that had it in its text, as a word, beside a full form, and in noteModifier.
	text, word, explained, modified uint32
	// Of its first use as a word there: the lot and the tokens.
	lot      uint64
	from, to int
	modifier uint32

	examples, contexts, topics lots
}

type character struct {
	folded rune
	offset int32 // in the article's text
	token  int32 // that starts here, counting from 1
}

func (c *usageCounter) open(s *text.Shard, into *rounds.Tally[Usage]) {
	c.shard, c.into, c.acronyms = s, into, make([]uint32, len(s.Words))
	c.features = make([]uint32, len(s.Words))
	for i := range s.Words {
		if w := &s.Words[i]; w.Tag == text.TagLatin {
			c.acronyms[i] = c.plan.Acronyms.Get(text.Hash(strings.ToLower(s.Text(w))))
		}
	}
}

func (c *usageCounter) count(a *text.Article) {
	c.article, c.number, c.words, c.tokens = a, c.number+1, c.words[:0], nil
	c.modified = c.modified[:0]
	clear(c.met)
	c.period = Period{Month: a.Date[:min(len(a.Date), len("2006-01"))], Category: a.Category, Docs: 1}
	all, _ := c.into.At(corpusKey)
	all.countPeriod(c.period)
	all.Fingerprints = append(all.Fingerprints, a.Fingerprint)
	c.match()
	for i, m := range c.matches {
		if !c.isInsideFullForm(i) {
			c.record(m)
		}
	}
	// Search engines ignore case, so "who" is a hit for WHO.
	for _, t := range c.shard.TokensOf(a) {
		if number := c.acronyms[t]; number != 0 {
			c.sight(number - 1)
		}
	}
	for _, full := range c.words {
		for _, pair := range c.plan.Pairs[full] {
			if c.seen[pair.Short].word == c.number {
				row, _ := c.into.At(pairKey(pair.Number))
				if row.Docs++; pair.Sense {
					c.seen[pair.Short].explained = c.number
				}
			}
		}
	}
	c.countModifiers()
	c.drawTopics()
}

func (c *usageCounter) match() {
	chars := c.chars[:0]
	for offset, r := range c.article.Text {
		chars = append(chars, character{folded: script.FoldRune(r), offset: int32(offset)})
	}
	c.chars = chars
	c.chars = append(c.chars, character{offset: int32(len(c.article.Text))}) // where the last match ends
	at, tokens := int32(0), c.shard.TokensOf(c.article)
	for i, t := range tokens {
		c.chars[at].token = int32(i + 1)
		at += c.shard.Words[t].Length
	}
	c.chars[at].token = int32(len(tokens) + 1)

	c.matches = c.matches[:0]
	for start := range chars {
		var hash uint64
		for end, goesOn := start, true; goesOn && end < len(chars); end++ {
			var form bool
			hash = text.HashRune(hash, chars[end].folded)
			if form, goesOn = c.plan.Forms.Sift(hash); !form {
				continue
			}
			if number := c.plan.Forms.Numbers.Get(hash); number != 0 {
				c.matches = append(c.matches, term.Mention{Form: number - 1, Start: int32(start), End: int32(end + 1)})
			}
		}
	}
}

// isInsideFullForm reports whether the ith match is a part of its own listed full form: 清华 in 清华大学.
func (c *usageCounter) isInsideFullForm(i int) bool {
	m := c.matches[i]
	for i+1 < len(c.matches) && c.matches[i+1].Start == m.Start {
		i++
	}
	for ; i >= 0 && c.matches[i].Start > m.Start-term.MaxFullLength; i-- {
		if other := c.matches[i]; other.End >= m.End && other != m {
			for _, pair := range c.plan.Pairs[other.Form] {
				if pair.Short == m.Form && pair.Listed {
					return true
				}
			}
		}
	}
	return false
}

// sight notes that a search for the form would find the article.
func (c *usageCounter) sight(form uint32) {
	if seen := &c.seen[form]; seen.text != c.number {
		row, _ := c.into.At(formKey(form))
		row.Want, seen.text = c.plan.Wants[form], c.number
		row.TextDocs++
	}
}

func (c *usageCounter) record(m term.Mention) {
	start, end := c.chars[m.Start], c.chars[m.End]
	seen, want := &c.seen[m.Form], c.plan.Wants[m.Form]
	isWord := end.token != 0 && (start.token != 0 || want.Defined && m.End-m.Start > 3)
	insideLatin := end.token == 0 && han.IsAlphanumeric(end.folded) || start.token == 0 && han.IsAlphanumeric(start.folded)
	if isWord || !insideLatin {
		c.sight(m.Form)
	}
	if want.Topics && end.token != 0 {
		c.noteModifier(m)
	}
	if want.Titles {
		c.noteTitle(m)
	}
	if !isWord {
		return
	}
	if want.Topics {
		c.noteNext(m, want)
	}
	row, _ := c.into.At(formKey(m.Form))
	row.spelled(c.article.Text[start.offset:end.offset], 1)
	if seen.word == c.number {
		return
	}
	seen.word, c.words = c.number, append(c.words, m.Form)
	row.Docs++
	row.dated(c.article.Date)
	if want.Periods {
		row.countPeriod(c.period)
	}
	lot := text.Mix(c.article.Fingerprint + uint64(m.End-m.Start)<<32 + uint64(m.Start))
	seen.lot, seen.from, seen.to = lot, c.tokenAt(m.Start), int(end.token-1)
	if seen.examples.admit(want.Examples, lot) {
		row.Examples = draw(row.Examples, want.Examples, Drawn[example]{lot, c.example(m)})
	}
	if want.Contexts && start.token != 0 && seen.contexts.admit(senseSamples, lot) {
		if c.tokens == nil {
			c.tokens = c.shard.TaggedTokens(c.article)
		}
		row.Contexts = draw(row.Contexts, senseSamples, Drawn[sense.Context]{lot, sense.ContextAt(c.tokens, int(start.token-1), int(end.token-1))})
	}
}

// tokenAt returns the index of the token that holds a character.
func (c *usageCounter) tokenAt(char int32) int {
	for c.chars[char].token == 0 {
		char--
	}
	return int(c.chars[char].token - 1)
}

// example returns the sentence around a match.
func (c *usageCounter) example(m term.Mention) example {
	from, to := m.Start, m.End
	for from > max(0, m.Start-exampleMargin) && !han.EndsSentence(c.chars[from-1].folded) {
		from--
	}
	for to < min(int32(len(c.chars)-1), m.End+exampleMargin) && !han.EndsSentence(c.chars[to-1].folded) {
		to++
	}
	a := c.article
	start, end := c.chars[m.Start].offset, c.chars[m.End].offset
	before := strings.TrimLeftFunc(a.Text[c.chars[from].offset:start], unicode.IsSpace)
	after := strings.TrimRightFunc(a.Text[end:c.chars[to].offset], unicode.IsSpace)
	return example{
		Sentence: strings.Clone(before + a.Text[start:end] + after), Start: len(before), End: len(before) + int(end-start),
		ArticleID: a.ID, Date: a.Date, Category: a.Category,
	}
}
