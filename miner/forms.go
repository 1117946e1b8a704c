package miner

import (
	"cmp"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A form is a term that could be an abbreviation or a full form, with how the corpus uses it.
type form struct {
	Text string
	Shape
	// Count is how often the text stands as a run of tokens. The other counts leave out
	// the uses in which a longer term swallows it.
	Count, Uses, Docs, Titles uint32
	// OpenLeft and OpenRight count the uses next to a function word or a mark.
	OpenLeft, OpenRight uint32
	// MaxLeft and MaxRight are the highest counts of the form with one more word on that side.
	MaxLeft, MaxRight uint32
	// Head and Tail are the counts of the form without its last and its first token.
	Head, Tail uint32
	// Followed says that an article repeats a short word that follows the form closely.
	Followed bool
}

// Shape is how a form is segmented. It is exported only because encoding/gob needs that.
type Shape struct {
	// Tokens and Parts have a bit for each character that starts a token, and a part of one.
	Tokens, Parts     uint32
	Length            uint8
	FirstTag, LastTag tag
	// Commonness is that of its rarest token. Links counts its function words.
	Commonness, Links uint8
	// LinkAtEdge says that it starts or ends with a function word.
	LinkAtEdge bool
}

func (f *form) tokenCount() int { return bits.OnesCount32(f.Tokens) }

// canBeShort wants one token, or a few that hold together like a word that the segmenter split.
func (f *form) canBeShort() bool {
	tokens, cohesion := f.tokenCount(), ratio(f.Count, min(f.Head, f.Tail))
	switch {
	case f.Count < 2 || f.Length > maxShortLength || tokens > maxShortTokens:
		return false
	case tokens == 1:
		return true
	case f.Length <= 3:
		return cohesion >= 0.004
	}
	return cohesion >= 0.02*float64(tokens*tokens-3) && f.FirstTag != tagAdverb && f.LastTag != tagAdverb
}

// canBeFull wants some sign that a long and rare run of words is a phrase.
func (f *form) canBeFull() bool {
	if f.Length < 3 || f.LinkAtEdge || f.LastTag == tagAdverb && f.Length > 4 {
		return false
	}
	return f.Followed || f.tokenCount() < 3 || f.Docs > 2 || f.LastTag.isNominal() && (f.OpenLeft > 0 || f.FirstTag.isProper())
}

func (f *form) merge(from *form) {
	// One text may be segmented in several ways. The coarsest stands for all.
	if cmp.Or(cmp.Compare(from.tokenCount(), f.tokenCount()), cmp.Compare(from.Tokens, f.Tokens)) < 0 {
		f.Shape = from.Shape
	}
	f.Uses, f.Docs, f.Titles = addCapped(f.Uses, from.Uses), f.Docs+from.Docs, f.Titles+from.Titles
	f.OpenLeft, f.OpenRight = addCapped(f.OpenLeft, from.OpenLeft), addCapped(f.OpenRight, from.OpenRight)
	f.Count, f.Head, f.Tail = max(f.Count, from.Count), max(f.Head, from.Head), max(f.Tail, from.Tail)
	f.Followed = f.Followed || from.Followed
	f.MaxLeft, f.MaxRight = max(f.MaxLeft, from.MaxLeft), max(f.MaxRight, from.MaxRight)
}

func (s *shard) shape(tokens []uint32) Shape {
	first, last := &s.Words[tokens[0]], &s.Words[tokens[len(tokens)-1]]
	shape := Shape{FirstTag: first.Tag, LastTag: last.Tag, Commonness: first.Commonness}
	shape.LinkAtEdge = first.Role == link || last.Role == link
	for _, t := range tokens {
		w := &s.Words[t]
		shape.Tokens |= 1 << shape.Length
		shape.Parts |= w.Parts << shape.Length
		shape.Length += uint8(w.Length)
		shape.Commonness = min(shape.Commonness, w.Commonness)
		if w.Role == link {
			shape.Links++
		}
	}
	return shape
}

// collectForms turns the counted terms into forms.
var collectForms = rounds.Round[shard, terms, form]{
	Name: "forms",
	Counter: func(t *terms) func(*shard, *rounds.Tally[form]) {
		c := &formCollector{grid: runGrid{terms: t}}
		return func(s *shard, into *rounds.Tally[form]) {
			c.grid.open(s)
			c.rare.open(s)
			c.shard, c.into = s, into
			for i := range s.Articles {
				c.collect(&s.Articles[i])
			}
		}
	},
	Merge: (*form).merge,
	Keep: func(t *terms, f *form) bool {
		return f.Uses >= t.Floor/rareFloorShare && (f.canBeShort() || f.canBeFull()) && strings.ContainsFunc(f.Text, isHan)
	},
	Referenced: func(f *form) int { return len(f.Text) },
}

type formCollector struct {
	grid  runGrid
	rare  rareFinder
	shard *shard
	into  *rounds.Tally[form]

	// Of the current article:
	article *article
	tokens  []uint32
	uses    rounds.Index // by form
}

func (c *formCollector) collect(a *article) {
	c.article, c.tokens = a, c.shard.tokens(a)
	c.grid.warm(c.tokens)
	c.into.Warm(c.grid.likely)
	c.uses.Clear()
	c.rare.shorts = c.rare.shorts[:0]
	for start, end := range c.shard.clauses(c.tokens) {
		c.grid.fill(c.tokens[start:end])
		for n := 1; n <= c.grid.longest; n++ {
			for i := 0; start+i+n <= end; i++ {
				c.collectRun(start, i, n)
			}
		}
	}
	for start, end := range c.rare.fullForms(c.tokens) {
		var r span
		for _, t := range c.tokens[start:end] {
			r = r.then(c.grid.words[t])
		}
		if c.uses.Get(r.hash) == 0 {
			use := form{Count: max(1, c.grid.terms.Counts.Get(r.hash))}
			c.add(r.hash, start, end, &use)
		}
		f, _ := c.into.At(r.hash)
		f.Followed = true
	}
}

// swallowedShare is the share of a run's uses from which one longer run swallows it.
const swallowedShare = 0.9

// collectRun records the run of n tokens from the ith of the clause that starts at the given token.
func (c *formCollector) collectRun(clause, i, n int) {
	r := &c.grid.runs[n][i]
	if r.count == 0 || r.length < 2 || r.length > maxFullLength {
		return
	}
	start, end := clause+i, clause+i+n
	// The segmenter splits unknown abbreviations, and may take one character for a function word.
	if r.length > 3 && (c.role(start) == link || c.role(end-1) == link) {
		return
	}
	use := form{Count: r.count}
	if c.role(start-1) == content {
		use.MaxLeft = c.grid.count(i-1, n+1)
	}
	if c.role(end) == content {
		use.MaxRight = c.grid.count(i, n+1)
	}
	if n > 1 {
		if float64(max(use.MaxLeft, use.MaxRight)) >= swallowedShare*float64(r.count) {
			return
		}
		use.Head, use.Tail = c.grid.count(i, n-1), c.grid.count(i+1, n-1)
	}
	if uses := c.add(r.hash, start, end, &use); uses == 2 || uses == 1 && use.Titles > 0 {
		c.rare.propose(c.tokens[start:end], r.length)
	}
}

func (c *formCollector) role(token int) role {
	if token < 0 || token >= len(c.tokens) {
		return stop
	}
	return c.shard.Words[c.tokens[token]].Role
}

// add records one use of a form and returns how many the article now has.
func (c *formCollector) add(hash uint64, start, end int, use *form) uint32 {
	uses := c.uses.At(hash)
	*uses++
	use.Uses, use.Docs = 1, count(*uses == 1)
	use.Titles = count(*uses == 1 && start < int(c.article.Body))
	use.OpenLeft, use.OpenRight = count(c.role(start-1) != content), count(c.role(end) != content)
	use.Shape = c.shard.shape(c.tokens[start:end])
	if f, added := c.into.At(hash); added {
		*f = *use
		f.Text = c.shard.spell(c.tokens[start:end])
	} else {
		f.merge(use)
	}
	return *uses
}

func count(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

// parts yields the parts of a form, with the index of each one's first character.
func (f *form) parts(yield func(int, string) bool) {
	first, start, n := 0, 0, 0
	for i := range f.Text {
		if n > 0 && f.Parts>>n&1 != 0 {
			if !yield(first, f.Text[start:i]) {
				return
			}
			first, start = n, i
		}
		n++
	}
	yield(first, f.Text[start:])
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// formTable holds the forms of a corpus in the order of their ids.
type formTable struct {
	forms []form
	rows  rounds.Index
}

func newFormTable(forms rounds.Table[form]) *formTable {
	t := &formTable{forms: forms.Values, rows: rounds.NewIndex(forms.Len())}
	for i, key := range forms.Keys {
		*t.rows.At(key) = uint32(i + 1)
	}
	return t
}

// find returns the form with the given text, or one that was never used.
func (t *formTable) find(text string) *form {
	if row := t.rows.Get(hashText(text)); row != 0 {
		return &t.forms[row-1]
	}
	return &form{Text: text}
}
